"""Stands in for cloudflared and its edge, as its source has them, on loopback.

It asks for a tunnel and prints the link, connects, and from then on never exits. UDP is blocked, so it
connects only if it is told to use HTTP/2. Its name comes to exist a little later: see `resolver.py`.

The folder STAND_IN holds its files. Each run adds its process id and link to `runs`. What `network` says
may change while it runs:
  working   all is well
  offline   nothing gets out, so no tunnel is granted, and one that was granted is disconnected
  firewall  a tunnel is granted, but cannot connect
  blocked   the tunnel connects, but its link passes nothing
  full      the tunnel has 200 requests in flight
A file named `revoked-PID` makes Cloudflare forget that run's tunnel, and `stuck-PID` cuts it off unlogged.
"""

import argparse
import os
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.edge import MOST_IN_FLIGHT, Edge
from tests.support.waiting import LOOPBACK

NAME_DELAY = 1.0
_ERRORS = {
    "revoked": 'Register tunnel error from server side error="Unauthorized: Tunnel not found"',
    "offline": 'Serve tunnel error error="DialContext error: dial tcp: network is unreachable"',
    "firewall": 'Serve tunnel error error="DialContext error: dial tcp: i/o timeout"',
    "quic": 'Failed to dial a quic connection error="timeout: no recent network activity"',
}


def log(text, level="INF"):
    print(f"{time.strftime('%Y-%m-%dT%H:%M:%SZ')} {level} {text}", file=sys.stderr, flush=True)


def read_flags():
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--url", type=urlsplit, required=True)
    parser.add_argument("--config", type=Path, required=True)
    parser.add_argument("--no-autoupdate", action="store_true", required=True)
    parser.add_argument("--protocol", choices=["auto", "quic", "http2"], default="quic")
    flags = parser.parse_args()
    assert flags.url.hostname == LOOPBACK
    assert "ingress" not in flags.config.read_text()
    return flags


def main():
    flags, folder, pid = read_flags(), Path(os.environ["STAND_IN"]), os.getpid()
    log("Thank you for trying Cloudflare Tunnel. Terms of Use (https://terms.invalid/website-terms/)")
    log("Requesting new quick Tunnel on trycloudflare.com...")
    if (folder / "network").read_text() == "offline":
        sys.exit('failed to request quick Tunnel: Post "https://api.invalid/tunnel": no such host')
    edge, name = Edge(flags.url.port), f"tunnel-{pid}.invalid"
    edge.connected, link = False, f"http://{name}:{edge.port}"
    with (folder / "runs").open("a") as runs:
        print(pid, link, file=runs)
    title = "Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):"
    border = f"+{'-' * (len(title) + 4)}+"
    for row in (border, f"|  {title}  |", f"|  {link:{len(title)}}  |", border):
        log(row)

    before, record = "", folder / name
    for _ in range(3000):
        network = (folder / "network").read_text()
        revoked = (folder / f"revoked-{pid}").exists()
        error = _ERRORS.get("revoked" if revoked else "quic" if flags.protocol == "quic" else network)
        edge.connected = not error and not (folder / f"stuck-{pid}").exists()
        edge.dropping = network in ("blocked", "offline")
        edge.most_allowed = 0 if network == "full" else MOST_IN_FLIGHT
        if error != before:
            if error:
                edge.cut()
                log(error, "ERR")
                log("Retrying connection in up to 2s connIndex=0")
            else:
                if not record.exists():
                    record.write_text(str(time.time() + NAME_DELAY))
                log("Registered tunnel connection connIndex=0 protocol=http2")
        if revoked:
            record.unlink(missing_ok=True)
        before = error
        time.sleep(0.1)


if __name__ == "__main__":
    main()
