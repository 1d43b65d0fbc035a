"""BROWSER names a script that notes the address, so no real browser opens."""

import os
import subprocess

import pytest

from hako_server.cli import app
from hako_server.network.browser import open_browser
from tests.support.server import HAKO, environment
from tests.support.tools import posix_only
from tests.support.waiting import LOOPBACK, free_port, wait_until

pytestmark = posix_only
DESKTOP = {"DISPLAY": ":none", "WAYLAND_DISPLAY": "", "SSH_CONNECTION": ""}


def test_a_terminal_on_a_desktop_opens_the_home_page(tmp_path, sqlite_url, stack):
    browser, opened, port = tmp_path / "browser", tmp_path / "opened", free_port()
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}.new"; mv "{opened}.new" "{opened}"\n')
    browser.chmod(0o755)
    ours, terminal = os.openpty()
    for end in (ours, terminal):
        stack.callback(os.close, end)
    env = environment(database=sqlite_url, port=port) | DESKTOP | {"BROWSER": str(browser)}
    server = stack.enter_context(subprocess.Popen([*HAKO, "serve"], env=env, stdout=terminal))
    stack.callback(server.terminate)
    wait_until(opened.exists, "the browser")
    assert opened.read_text() == f"http://{LOOPBACK}:{port}\n"


@pytest.mark.parametrize("reason", [None, "the flag", "no terminal", "no display", "a remote login"])
def test_it_stays_shut_for_any_one_reason(reason, monkeypatch, capsys):
    changes = {"no display": {"DISPLAY": ""}, "a remote login": {"SSH_CONNECTION": "x"}}
    for name, value in (DESKTOP | changes.get(reason, {})).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr("sys.stdout.isatty", lambda: reason != "no terminal")
    monkeypatch.setattr("webbrowser.open", len)
    monkeypatch.setattr("hako_server.cli.node.run_node", open_browser)
    app(["serve", "--no-browser"] if reason == "the flag" else ["serve"], standalone_mode=False)
    assert ("Opening it in your browser" in capsys.readouterr().out) == (reason is None)
