"""The machine's own Chromium, able to reach loopback and nothing else."""

import os
import shutil
from contextlib import contextmanager, nullcontext

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.waiting import LOOPBACK, PATIENCE

HOST = "hako.test"
"""Browsers trust `localhost`, which would hide all that is missing over plain http on a home network."""

# The headless shell is the same engine without the window, and runs these tests on half the processor time.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_FLAGS = [
    f"--host-resolver-rules=MAP hako.* {LOOPBACK}, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE {LOOPBACK}",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
]


@contextmanager
def launch(*flags, playwright=None):
    path = os.environ.get("HAKO_TEST_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    if path is None:
        pytest.skip(
            "needs Chromium: install it (apt install chromium), or set HAKO_TEST_CHROMIUM to its path"
        )
    expect.set_options(timeout=PATIENCE * 1000)
    with nullcontext(playwright) if playwright else sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path, args=[*_FLAGS, *flags])
        yield browser
        browser.close()
