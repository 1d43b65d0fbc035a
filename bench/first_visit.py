"""Six phones with empty caches open a room's link in the same second, through the tunnel's stand-in."""

from contextlib import ExitStack

from playwright.sync_api import Browser

from bench.report import Report, comparison, interleave
from bench.rig import Figures, Rig
from tests.browser.chromium import launch
from tests.browser.people import PHONE
from tests.browser.test_first_visit import NOTE_NAME_FIELD, REQUESTS
from tests.support.client import create_room
from tests.support.edge import Edge
from tests.support.gateways import Caddy
from tests.support.proxy import Proxy
from tests.support.waiting import LOOPBACK

PHONES = 6
ROUND_TRIP = 0.150
BYTES_PER_SECOND = 1.6e6 / 8
PATIENCE_MS = 120_000
ALL_HAVE_COME = """() => {
    const loaded = new Set(performance.getEntriesByType("resource").map(({name}) => new URL(name).pathname));
    return JSON.parse(document.getElementById("page").textContent).later.every((file) => loaded.has(file));
}"""


def _visit(rig: Rig, browser: Browser) -> Figures:
    """Caddy adds the real edge's TLS and HTTP/2. Each phone has a slow link of its own in front of it."""
    with rig.hako() as server, Edge(server.port) as edge, Caddy([edge.port]) as caddy, ExitStack() as stack:
        code, phones = create_room(server.url, "hako-onna"), []
        for _ in range(PHONES):
            link = stack.enter_context(Proxy(caddy.port, ROUND_TRIP / 2, rate=BYTES_PER_SECOND))
            context = stack.enter_context(browser.new_context(**PHONE, locale="ja", ignore_https_errors=True))
            context.add_init_script(NOTE_NAME_FIELD)
            phones.append((context.new_page(), f"https://{LOOPBACK}:{link.port}/r/{code}"))
        for page, address in phones:
            page.evaluate("address => { setTimeout(() => location.assign(address), 200); }", address)
        for page, address in phones:
            page.wait_for_url(address, timeout=PATIENCE_MS)
            for _ in range(PATIENCE_MS // 500):
                page.wait_for_timeout(500)
                if page.evaluate(ALL_HAVE_COME):
                    break
        visits = [(page.evaluate("nameFieldAt"), page.evaluate(REQUESTS)) for page, _ in phones]
        # The proxy accepts at once, so the round trip that opens a real TCP connection is added here.
        return {
            "name_field": ROUND_TRIP + max(at for at, _ in visits) / 1000,
            "early_requests": max(sum(each["startTime"] <= at for each in asked) for at, asked in visits),
            "all_files": ROUND_TRIP
            + max(each["responseEnd"] for _, asked in visits for each in asked) / 1000,
            "in_flight": edge.most_in_flight,
            "refused": edge.refused,
        }


def first_visit(rig: Rig, report: Report) -> None:
    with launch() as browser:
        runs = interleave(rig.runs, {"The slowest phone": lambda: _visit(rig, browser)})
    [figures] = runs.values()
    report.add(
        "A first visit",
        "Six phones at once, each in Chromium with an empty cache, over HTTP/2 at 150 ms and 1.6 Mbit/s.",
        comparison(runs, *figures[0]),
    )
    report.under("Until the name field, in the worst run, s", max(run["name_field"] for run in figures), 3)
    report.under("Requests refused", sum(run["refused"] for run in figures), 1)
