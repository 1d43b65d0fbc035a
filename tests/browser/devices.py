"""Browser contexts that are wiped and lent again: a cold one spends twice the processor time on a room."""

from collections import defaultdict
from contextlib import ExitStack
from urllib.parse import urlsplit

from playwright.sync_api import Page

from tests.browser.answers import WATCH_TAPS
from tests.support.waiting import PATIENCE

# What leaves nothing behind that a wipe would miss.
_TRACELESS = (
    *("locator", "get_by_", "evaluate", "goto", "reload", "wait_for_", "url", "title", "screenshot"),
    *("viewport_size", "set_viewport_size"),
)
# A muted page plays silence, which in short buffers takes 3% of a core. Only a secure one has a microphone.
_MUTED = """try { localStorage["hako.muted"] ??= true } catch {}
if (!isSecureContext && window.AudioContext) {
    window.AudioContext = class extends AudioContext {
        constructor(options) { super({latencyHint: 0.2, ...options}); }
    };
}"""


class Device:
    """Stands for a page with a context of its own. Any use that it cannot undo, such as of the page's
    clock or its context, makes it `spent`."""

    __class__ = Page  # For `expect`.

    def __init__(self, browser, sound, **options):
        context = browser.new_context(**options)
        context.set_default_timeout(PATIENCE * 1000)
        context.add_init_script(WATCH_TAPS)
        if not sound:
            context.add_init_script(_MUTED)
        self.spent = "storage_state" in options
        self._page = context.new_page()
        self._size = self._page.viewport_size
        self._fittings, self._listeners, self._origins = ExitStack(), ExitStack(), set()
        self._page.on("framenavigated", lambda frame: self._note_origin(frame.url))

    def __getattr__(self, name):
        self.spent |= not name.startswith(_TRACELESS)
        return getattr(self._page, name)

    def on(self, event, listener):
        self._page.on(event, listener)
        self._listeners.callback(self._page.remove_listener, event, listener)

    def add_init_script(self, script):
        self._fittings.enter_context(self._page.add_init_script(script))

    def route(self, *arguments, **options):
        self._fittings.enter_context(self._page.route(*arguments, **options))

    def put_away(self):
        self._fittings.close()
        self._page.goto("about:blank")
        self._listeners.close()  # Last, so that they hear the page out.

    def wipe(self):
        """Only the caches stay."""
        page, context = self._page, self._page.context
        inside = context.new_cdp_session(page)
        while self._origins:
            kept = {"origin": self._origins.pop(), "storageTypes": "local_storage,indexeddb"}
            inside.send("Storage.clearDataForOrigin", kept)
        inside.send("Page.resetNavigationHistory")
        inside.detach()
        context.clear_cookies()
        page.set_viewport_size(self._size)
        page.mouse.move(-1, -1)
        return self

    def _note_origin(self, url):
        if url.startswith("http"):
            self._origins.add("{}://{}".format(*urlsplit(url)))


class Devices:
    def __init__(self, browser):
        self._browser = browser
        self._spare, self._lent = defaultdict(list), []

    def lend(self, new=False, **options):
        """A `new` one has an empty cache."""
        spare = self._spare[repr(sorted(options.items()))]
        device = spare.pop().wipe() if spare and not new else Device(self._browser, **options)
        self._lent.append((device, spare))
        return device

    def take_back(self):
        while self._lent:
            device, spare = self._lent.pop()
            if device.spent:
                device.context.close()
            else:
                device.put_away()
                spare.append(device)
