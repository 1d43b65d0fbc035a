"""Runs `hako` with a resolver that knows only the stand-in's names, and asks nobody else.

As real ones do, it remembers that a name was missing. With the file `deaf` in STAND_IN it finds none.
Each lookup adds a line to `lookups`.
"""

import asyncio
import os
import socket
import time
from pathlib import Path

from tests.support.waiting import LOOPBACK

_look_up = socket.getaddrinfo
_missing = set()


def look_up(host, *arguments, **options):
    if host != LOOPBACK:
        folder = Path(os.environ["STAND_IN"])
        try:
            exists = float((folder / host).read_text()) <= time.time()
        except OSError:
            exists = False
        with (folder / "lookups").open("a") as lookups:
            print("found" if exists else "missing", file=lookups)
        if not exists or (folder / "deaf").exists():
            _missing.add(host)
        if host in _missing:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
    return _look_up(LOOPBACK, *arguments, **options)


if __name__ == "__main__":
    import uvloop

    socket.getaddrinfo = look_up
    uvloop.new_event_loop = asyncio.new_event_loop  # uvloop would ask the system's resolver.

    from hako_server.cli import main

    main()
