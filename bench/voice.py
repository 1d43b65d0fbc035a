"""What a call costs each device: python -m bench.voice [CALLERS ...]

All callers are pages of one Chromium on loopback, with its own fake microphone and its real echo canceller.
Processor time is the whole browser's, less what the same pages take without a call, shared among the callers.
If the rates fall short of 35 kbit/s a link, the machine could not keep up, and that row is void.
"""

import sys
import tempfile
import time
from typing import Any

import psutil

from tests.browser.chromium import launch
from tests.browser.people import People, Person
from tests.browser.voice.calls import FLAGS, join_call, seated, shows, stats
from tests.server.local import LocalNode
from tests.server.rooms import PureRoom

SECONDS = 10
UDP_AND_IPV4_BYTES = 28
FAKE_MICROPHONE = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream")


def share_of_a_core(waiter: Person) -> float:
    browser = [child for child in psutil.Process().children(recursive=True) if "chrom" in child.name()]

    def spent() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in browser)

    before, began = spent(), time.monotonic()
    waiter.page.wait_for_timeout(SECONDS * 1000)
    return (spent() - before) / (time.monotonic() - began)


def traffic(person: Person) -> tuple[float, float, float]:
    """The time, and the kilobits sent and received so far, with every header."""
    links: list[dict[str, Any]] = [transport for [transport] in stats(person, "transport")]
    sent, received = (
        sum(link[f"bytes{way}"] + UDP_AND_IPV4_BYTES * link[f"packets{way}"] for link in links) * 8 / 1000
        for way in ("Sent", "Received")
    )
    return links[0]["timestamp"] / 1000, sent, received


def measure(callers: int) -> str:
    room = PureRoom(players=6, table="big")
    for name in ("Wes", "Xia"):
        room.join(name, max_watchers=2)
    with tempfile.TemporaryDirectory() as folder, launch(*FLAGS, *FAKE_MICROPHONE) as browser:
        room.store(database := f"sqlite:///{folder}/hako.sqlite3")
        with LocalNode(database, find_address=False) as node:
            people, link = People(browser), f"{node.url}/r/HAKO"
            table = [seated(people, link, f"p{n + 1}", "Aiko", ears=False) for n in range(callers)]
            for person in table:
                person.sees("Join the call")
            idle = share_of_a_core(table[0])
            join_call(*table)
            for person in table:
                shows(person, "Everybody hears you")
                lights = person.page.locator("[data-link=direct]")
                person.until(lambda lights=lights: lights.count() == callers - 1)
            before = traffic(table[0])
            busy = share_of_a_core(table[0])
            seconds, sent, received = (b - a for a, b in zip(before, traffic(table[0]), strict=True))
            people.close()
    return f"| {callers} | {sent / seconds:.0f} | {received / seconds:.0f} | {(busy - idle) / callers:.0%} |"


if __name__ == "__main__":
    print("| Callers | kbit/s up | kbit/s down | Of one core |\n| --- | --- | --- | --- |")
    for callers in map(int, sys.argv[1:] or (3, 6, 8)):
        print(measure(callers), flush=True)
