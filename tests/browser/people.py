"""People at browsers, who do what a person can: look, tap, type and scan."""

import io
import json
import time

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.devices import Devices
from tests.server.patching import apply
from tests.support.waiting import PATIENCE

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
# For a page that nobody has touched: Playwright's every look at it counts as a touch.
UNTOUCHED = """const activation = {hasBeenActive: false};
Object.defineProperty(navigator, "userActivation", {value: activation});
addEventListener("pointerdown", () => { activation.hasBeenActive = true; });"""

# What a browser logs about a refusal or a cut connection, both of which tests bring about.
_EXPECTED = ("WebSocket connection to", "Failed to load resource")
_HIDE = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# How many stops of the Tab key a control lies after the focus, or before it.
_STOPS_AWAY = """target => {
    const scope = [...document.querySelectorAll("body, dialog[open]")].at(-1);
    const stops = [...scope.querySelectorAll("button, a[href], [tabindex='0'], :focus")]
        .filter((stop) => stop.checkVisibility({visibilityProperty: true}));
    if (!stops.includes(document.activeElement)) throw new Error("The focus has been lost.");
    return stops.indexOf(target) - stops.indexOf(document.activeElement);
}"""


class Person:
    """`view`, `legal` and `controls` are what the page was last sent, for a test to choose its taps by."""

    def __init__(self, name, page, faults):
        self.name, self.page, self._faults = name, page, faults
        self.taps = 0
        self._shown = {"view": None, "legal": [], "controls": []}
        self.page.on("websocket", self._listen)
        self.page.on("pageerror", lambda error: self._fault(error.stack or error))
        self.page.on("console", self._read_console)

    context = property(lambda self: self.page.context)
    view = property(lambda self: self._shown["view"])
    legal = property(lambda self: self._shown["legal"])
    controls = property(lambda self: self._shown["controls"])

    def open(self, url):
        self.page.goto(url)
        return self

    def button(self, name):
        """In the topmost sheet, if one is open."""
        return self.page.locator("body, dialog[open]").last.get_by_role("button", name=name)

    def tap(self, name):
        self.taps += 1
        self.button(name).click()
        return self

    def press(self, button):
        """Tab and Enter, from wherever the focus is. Each key counts as a tap."""
        control = button.element_handle()
        away = control.evaluate(_STOPS_AWAY)
        for _ in range(abs(away)):
            self.page.keyboard.press("Tab" if away > 0 else "Shift+Tab")
        assert control.evaluate(_STOPS_AWAY) == 0, "Tab did not reach it"
        self.page.keyboard.press("Enter")
        self.taps += abs(away) + 1

    def sees(self, text):
        expect(self._showing(text).first).to_be_visible()
        return self

    def is_told(self, text):
        """For a toast, which a busy machine may outlast: what was announced with it stays."""
        expect(self.page.locator(".notices")).to_contain_text(text)
        return self

    def banner(self, kind):
        return self.page.locator(f".banner[data-kind={kind}]")

    def sees_no(self, text):
        expect(self._showing(text)).to_have_count(0)
        return self

    def give_name(self, name=None):
        self.page.locator("#name").fill(self.name if name is None else name)
        self.taps += 1
        self.page.locator("form:has(#name) button").click()
        return self

    def join(self, link):
        """Opens the link, gives a name, and waits to be in the room."""
        self.open(link).give_name()
        expect(self.page.locator(".lobby, .stage")).to_be_visible()
        return self

    def scan(self):
        """The link in the QR code on this person's screen, read from its pixels."""
        code = self.page.locator("img.qr").last
        self.until(lambda: code.evaluate("image => image.complete && image.naturalWidth > 0"))
        [found] = zxingcpp.read_barcodes(Image.open(io.BytesIO(code.screenshot())))
        return found.text

    def ask_for_seat_of(self, name):
        self.page.get_by_text("I am one of the players").click()
        return self.tap(name)

    def volunteer(self):
        self.page.locator("[data-key=volunteer]").click()
        you = self.view["you"]
        self.until(lambda: any(p["id"] == you and p["volunteer"] for p in self.view["room"]["players"]))
        return self

    def type_values(self, texts):
        """In the lobby's editor, by key: `{"sound_cards": "0 2 2 3 4 6", "powers.5.rank": "B"}`."""
        if not self.page.locator(".values-editor").count():
            self.page.locator(".lobby-settings details").evaluate("details => { details.open = true }")
            self.page.locator("[data-key='edit values']").click()
        for key, text in texts.items():
            field = self.page.locator(f".values-editor [name='{key}']")
            field.select_option(label=text) if key.endswith("rank") else field.fill(text)
        return self

    def set_values(self, texts):
        self.type_values(texts).page.locator(".values-save button").click()
        expect(self.page.locator(".values-editor")).to_have_count(0)
        return self

    def start(self):
        self.page.locator(".lobby-start button").click()
        return self.in_game()

    def in_game(self):
        expect(self.page.locator(".game-root > *").first).to_be_attached()
        return self

    def open_menu(self):
        self.page.get_by_role("button", name="Menu").first.click()
        return self

    def close_sheet(self):
        self.page.locator("dialog[open] .sheet-head button").last.click()
        return self

    def close_chat(self):
        return self.tap("Close the chat")

    def look_away(self):
        self.page.evaluate(_HIDE, True)

    def look_back(self):
        self.page.evaluate(_HIDE, False)

    def token(self):
        return self.tokens()[0]

    def tokens(self):
        rooms = json.loads(self.page.evaluate("localStorage['hako.rooms']"))
        return rooms[self.view["room"]["code"]]["tokens"]

    def until(self, condition):
        """Unlike `time.sleep`, lets frames arrive; unlike `wait_for_function`, needs no `eval`."""
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < deadline, f"{self.name} waited in vain"
            self.page.wait_for_timeout(30)
        return result

    def new_tab(self):
        return Person(self.name, self.context.new_page(), self._faults).open(self.page.url)

    def _showing(self, text):
        for_the_eye = self.page.locator(":not(.visually-hidden, .visually-hidden *)")
        return self.page.get_by_text(text).and_(for_the_eye).filter(visible=True)

    def _fault(self, what):
        self._faults.append(f"{self.name}: {what}")

    def _read_console(self, message):
        if message.type != "error":
            return
        text, url = message.text, message.location["url"]
        broken = "status of 500" in text or ("status of 404" in text and "/assets/" in url)
        if broken or not text.startswith(_EXPECTED):
            self._fault(f"{text} ({url})")

    def _listen(self, socket):
        """With several seats on one device, follows whichever was sent a view last."""
        shown = None

        def received(text):
            nonlocal shown
            frame = json.loads(text)
            if frame["type"] in ("view", "delta"):
                shown = self._shown = frame if frame["type"] == "view" else apply(shown, frame["patch"])

        socket.on("framereceived", received)


class People:
    """Keyword arguments are Playwright's context options, `sound`, and `new` for an empty cache.

    Sound and motion are off unless asked for: they take most of a page's processor time.
    """

    def __init__(self, browser):
        self._devices = Devices(browser)
        self.faults = []

    def phone(self, name, **options):
        return self._person(name, PHONE | options)

    def desktop(self, name, **options):
        return self._person(name, DESKTOP | options)

    def television(self, name="The television", **options):
        return self._person(name, TELEVISION | options)

    def close(self):
        """Everybody leaves, and whoever comes next may get their devices. Returns the faults so far."""
        self._devices.take_back()
        faults, self.faults = self.faults, []
        return faults

    def _person(self, name, options):
        usual = {"reduced_motion": "reduce", "locale": "en-GB", "sound": False}
        return Person(name, self._devices.lend(**usual | options), self.faults)
