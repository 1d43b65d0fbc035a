"""Opens the home page for somebody who has started the server at their own desk."""

import os
import sys
import threading
import webbrowser

from hako_server.network.reach import EVERY_INTERFACE
from hako_server.settings import Settings


def home_page(settings: Settings) -> str:
    """By an address that needs no network, and so keeps the host's seat when a tunnel's link changes."""
    host = "localhost" if settings.host in EVERY_INTERFACE else settings.host
    return f"http://[{host}]:{settings.port}" if ":" in host else f"http://{host}:{settings.port}"


def _at_a_desktop() -> bool:
    """Without a display, `webbrowser` would start a text browser over the server's own output."""
    display = sys.platform in ("win32", "darwin") or os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY")
    return bool(display) and sys.stdout.isatty() and not os.getenv("SSH_CONNECTION")


def open_browser(settings: Settings) -> None:
    if not settings.no_browser and _at_a_desktop():
        print("Opening it in your browser. --no-browser turns that off.")
        # Some browsers' commands return only when their window is closed.
        threading.Thread(target=webbrowser.open, args=[home_page(settings)], daemon=True).start()
