"""`hako serve` as a real process on a free loopback port."""

import os
import subprocess
import sys
from types import MappingProxyType

from tests.support.forked import Forked
from tests.support.process import Process
from tests.support.waiting import LOOPBACK, PATIENCE, free_port

HAKO = (sys.executable, "-m", "hako_server")
READY = "Hako is running"


def environment(**settings):
    """The environment for `hako`, with none of the developer's own settings.

    HAKO_CLOUDFLARED names no program, so that `--share` cannot open a real tunnel from a test.
    """
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("HAKO_")}
    settings = {"host": LOOPBACK, "cloudflared": "cloudflared-is-never-run-by-tests", **settings}
    chosen = {f"HAKO_{key.upper()}": str(value) for key, value in settings.items() if value is not None}
    return {**inherited, **chosen, "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"}


def hako_after(statements):
    """A `command` for a `Server` whose process first runs these."""
    return sys.executable, "-c", f"{statements}\nfrom hako_server.cli import main\nmain()"


def run_hako(*arguments, **settings):
    """Runs a `hako` command to its end."""
    return subprocess.run(
        [*HAKO, *map(str, arguments)],
        env=environment(**settings),
        capture_output=True,
        encoding="utf-8",
        timeout=2 * PATIENCE,
    )


class Server(Process):
    """Keyword arguments are `Settings` fields. Rate limits are off unless `no_rate_limits=False`."""

    usual = MappingProxyType({"no_rate_limits": True, "log_error_text": True})
    may_fork = False

    def __init__(self, database, *flags, port=None, command=HAKO, cwd=None, env=None, **settings):
        self.database = database
        self.port = port or free_port()
        self.url = f"http://{LOOPBACK}:{self.port}"
        settings = {"database": database, "port": self.port, **self.usual, **settings}
        super().__init__([*command, "serve", *flags], env=environment(**settings) | (env or {}), cwd=cwd)
        self._forks = self.may_fork and command is HAKO and env is None

    def _spawn(self, log):
        return Forked(self.command[len(HAKO) :], log, **self.popen) if self._forks else super()._spawn(log)

    def start(self):
        self.launch().wait_for_output(READY)
        return self

    def restart(self):
        """On the same port and database; stops it first if it is running."""
        if self.running:
            self.stop()
        return self.start()
