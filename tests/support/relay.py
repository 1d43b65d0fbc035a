"""coturn on loopback, with the settings that are shipped."""

from tests.support.process import Process
from tests.support.tools import ROOT, require
from tests.support.waiting import LOOPBACK, free_port, is_listening

CONFIGURATION = ROOT / "deploy/turnserver.conf"
SECRET = "the relay's secret"
ALLOW_LOOPBACK = ("--allow-loopback-peers", f"--allowed-peer-ip={LOOPBACK}")


class Relay(Process):
    """`settings` are those that make Hako use it."""

    def __init__(self, folder, *flags):
        self.port = free_port()
        self.settings = {"turn_urls": f"turn:{LOOPBACK}:{self.port}", "turn_secret": SECRET}
        here = {
            "listening-ip": LOOPBACK,
            "relay-ip": LOOPBACK,
            "listening-port": self.port,
            "relay-threads": 1,
        }
        here |= {"static-auth-secret": SECRET, "pidfile": folder / "turn.pid", "db": folder / "turn.db"}
        program = require("turnserver", "`apt install coturn`")
        super().__init__(
            [program, "-c", CONFIGURATION, *(f"--{name}={value}" for name, value in here.items()), *flags]
        )

    def start(self):
        self.launch().wait_for(lambda: is_listening(self.port), "listening")
        return self
