"""Stands in for cloudflared: prints its format with a loopback address, and proxies from there to `--url`.

STAND_IN_MODE is `working`, `offline` (no tunnel is granted) or `blocked` (the link passes nothing).
Each run adds its process id and link to the file STAND_IN_RUNS.
"""

import argparse
import os
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.proxy import Proxy
from tests.support.waiting import LOOPBACK


def log(text):
    print(f"{time.strftime('%Y-%m-%dT%H:%M:%SZ')} INF {text}", file=sys.stderr, flush=True)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--url", type=urlsplit, required=True)
    parser.add_argument("--config", type=Path, required=True)
    parser.add_argument("--no-autoupdate", action="store_true", required=True)
    flags = parser.parse_args()
    assert flags.url.hostname == LOOPBACK
    assert "ingress" not in flags.config.read_text()

    log("Thank you for trying Cloudflare Tunnel. Terms of Use (https://terms.invalid/website-terms/)")
    log("Requesting new quick Tunnel on trycloudflare.com...")
    if os.environ["STAND_IN_MODE"] == "offline":
        sys.exit('failed to request quick Tunnel: Post "https://api.invalid/tunnel": no such host')
    edge = Proxy(flags.url.port)
    edge.dropping = os.environ["STAND_IN_MODE"] == "blocked"
    with Path(os.environ["STAND_IN_RUNS"]).open("a") as runs:
        print(os.getpid(), edge.url, file=runs)
    title = "Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):"
    border = f"+{'-' * (len(title) + 4)}+"
    for row in (border, f"|  {title}  |", f"|  {edge.url:{len(title)}}  |", border):
        log(row)
    log("Registered tunnel connection connIndex=0 protocol=quic")
    time.sleep(300)


if __name__ == "__main__":
    main()
