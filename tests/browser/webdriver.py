"""Firefox and WebKitGTK as Debian ships them, which Playwright cannot drive."""

import base64
import json
import os
import signal
import tempfile
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tests.support.process import Process
from tests.support.waiting import LOOPBACK, PATIENCE, free_port

# With no name resolved, Firefox reaches nothing but the address that it is given.
_FIREFOX_PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0}


def _click(x, y):
    steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
    steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


class Firefox:
    """Over WebDriver BiDi."""

    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self.version = self._ask("session.new", capabilities={})["capabilities"]["browserVersion"]
        self._tab = self._ask("browsingContext.create", type="tab")["context"]
        self._ask("browsingContext.setViewport", context=self._tab, viewport={"width": 390, "height": 664})

    def open(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, script):
        expression, target = f"JSON.stringify({script} ?? null)", {"context": self._tab}
        answer = self._ask("script.evaluate", expression=expression, target=target, awaitPromise=False)
        return json.loads(answer["result"]["value"])

    def click(self, x, y):
        self._ask("input.performActions", context=self._tab, actions=_click(x, y))

    def screenshot(self):
        return base64.b64decode(self._ask("browsingContext.captureScreenshot", context=self._tab)["data"])

    def _ask(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(PATIENCE))).get("id") != number:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]


class WebKit:
    """Over classic WebDriver."""

    def __init__(self, http):
        self._http, self._session = http, "/session"
        session = self._ask("POST", "", capabilities={})
        self._session += f"/{session['sessionId']}"
        self.version = session["capabilities"]["browserVersion"]
        self._ask("POST", "/window/rect", width=390, height=700)

    def open(self, url):
        self._ask("POST", "/url", url=url)

    def evaluate(self, script):
        return self._ask("POST", "/execute/sync", script=f"return {script}", args=[])

    def click(self, x, y):
        self._ask("POST", "/actions", actions=_click(x, y))

    def screenshot(self):
        return base64.b64decode(self._ask("GET", "/screenshot"))

    def _ask(self, method, path, **body):
        answer = self._http.request(method, self._session + path, json=body or None)
        assert answer.is_success, answer.text
        return answer.json()["value"]


@contextmanager
def firefox():
    port = free_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in _FIREFOX_PREFERENCES.items())
        Path(profile, "user.js").write_text("\n".join(lines), encoding="utf-8")
        command = ["firefox-esr", "--headless", "--profile", profile, "--remote-debugging-port", port]
        with Process(command) as process:
            process.wait_for_output("WebDriver BiDi listening")
            with connect(f"ws://{LOOPBACK}:{port}/session", max_size=None, proxy=None) as socket:
                yield Firefox(socket)


@contextmanager
def webkit():
    port = free_port()
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--host={LOOPBACK}", f"--port={port}"]
    with (
        Process(command, start_new_session=True) as process,
        httpx.Client(base_url=f"http://{LOOPBACK}:{port}", timeout=PATIENCE, trust_env=False) as http,
    ):

        def listening():
            with suppress(httpx.TransportError):
                return http.get("/status")

        try:
            process.wait_for(listening, "listening")
            yield WebKit(http)
        finally:
            # xvfb-run passes no signal on.
            os.killpg(process.pid, signal.SIGTERM)
