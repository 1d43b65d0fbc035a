"""A phone with an empty cache opens a room's link, through a network that limits and loses requests."""

import pytest
from playwright.sync_api import expect

from hako_engine.registry import GAMES
from tests.support.edge import Edge
from tests.support.scale import amount

# Taken in the page, in the frame that first has the field: a test that polled for it would come late.
NOTE_NAME_FIELD = """new MutationObserver(() => {
    if (document.getElementById("name")) window.nameFieldAt ??= performance.now();
}).observe(document, {childList: true, subtree: true});
performance.setResourceTimingBufferSize(1000);"""
REQUESTS = """performance.getEntries().filter((entry) => "transferSize" in entry)
    .map(({name, startTime, responseEnd, transferSize}) => ({name, startTime, responseEnd, transferSize}))"""
PICTURES_DRAWN = "[...document.images].every((image) => image.complete && image.naturalWidth > 0)"


def requests_of(person):
    """Those that went to the network. One that waited for a connection counts as in flight, as in HTTP/2."""
    person.page.wait_for_load_state("networkidle")
    return [request for request in person.page.evaluate(REQUESTS) if request["transferSize"]]


def most_in_flight(requests):
    starts = [request["startTime"] for request in requests]
    return max(sum(each["startTime"] <= at < each["responseEnd"] for each in requests) for at in starts)


def newcomer(people):
    person = people.phone("Aiko", locale="ja", sound=True, new=True)
    person.page.add_init_script(NOTE_NAME_FIELD)
    return person


@pytest.fixture
def edge(site, stack):
    return stack.enter_context(Edge(site.server.port))


def lose_once(edge, ending, how):
    """Returns a list that holds the path once it has been lost."""
    lost = []

    def fate(path):
        if path.endswith(ending) and not lost:
            lost.append(path)
            return how
        return None

    edge.fate = fate
    return lost


@pytest.mark.parametrize("game", GAMES)
def test_the_first_load_is_light(site, people, game):
    """Everything from the link to the first moment of play, headers included."""
    link = site.new_room(game)
    person = newcomer(people).join(link)
    for name in ("Ben", "Carla"):
        site.client(link, name)
    requests = requests_of(person.start())
    field_at = person.page.evaluate("nameFieldAt")
    early = [request["name"] for request in requests if request["startTime"] <= field_at]
    received, at_once = sum(request["transferSize"] for request in requests), most_in_flight(requests)
    print(f"{game}: {received / 1000:.0f} KB in {len(requests)} requests", end="; ")
    print(f"{len(early)} before the name field; at most {at_once} in flight")
    assert 50_000 < received < 350_000
    # The browser asks for the tab's icon too, unseen by the page.
    assert len(early) + 1 <= 30, "Import less into room.js and room/door.js"
    assert 1 < at_once < 30


def test_a_replay_keeps_few_requests_in_flight(site, people):
    person = newcomer(people).open(f"{site.finished_room('huhuuh', 2)}/games/1").in_game()
    assert 1 < most_in_flight(requests_of(person)) < 30


LOSSES = [("/kit/dom.js", "cut"), ("/css/app.css", 502), ("/qr.svg", 429)]
MORE_LOSSES = [("/js/room.js", 429), ("/en.json", 429), ("/cover.svg", "cut"), ("/support.js", "cut")]
SILENCES = [(ending, "silence") for ending in ("/kit/dom.js", "/css/app.css", "/en.json", "/room/lobby.js")]


@pytest.mark.parametrize(("ending", "how"), amount(LOSSES, LOSSES + MORE_LOSSES + SILENCES))
def test_the_page_gets_over_a_lost_request(site, people, edge, ending, how):
    lost = lose_once(edge, ending, how)
    aiko = people.phone("Aiko")
    aiko.page.goto(site.through(edge, site.new_room("huhuuh")), wait_until="commit")
    expect(aiko.page.locator("#name")).to_be_visible()
    # Without its style sheet the door is drawn too, for the moment before the page starts again.
    expect(aiko.page.locator("body")).to_have_css("margin", "0px")
    aiko.until(lambda: aiko.page.evaluate(PICTURES_DRAWN))
    expect(aiko.give_name().page.locator("img.qr")).to_be_attached()
    aiko.until(lambda: aiko.page.evaluate(PICTURES_DRAWN))
    assert lost


def test_a_module_lost_while_a_name_is_typed_costs_nobody_the_name(site, people, edge):
    lost = lose_once(edge, "/room/lobby.js", 429)
    aiko = people.phone("Aiko").open(site.through(edge, site.new_room("huhuuh")))
    aiko.page.locator("#name").fill("Aiko")
    aiko.until(lambda: lost)
    aiko.page.wait_for_load_state("networkidle")
    aiko.tap("Join")
    expect(aiko.page.locator(".lobby")).to_contain_text("Aiko")


def test_a_lost_sprite_sheet_is_drawn_all_the_same(site, people, edge):
    lost = lose_once(edge, "/house.svg", 429)
    aiko = people.phone("Aiko").join(site.through(edge, link := site.new_room()))
    for name in ("Ben", "Carla"):
        site.client(link, name)
    sprites = aiko.start().page.locator("use[href*='house.svg']")
    aiko.until(lambda: sprites.evaluate_all("all => all.some((use) => use.getBBox().width)"))
    assert lost


def test_the_page_waits_for_a_server_that_went_away_before_it_starts_again(site, people, edge):
    asked = []

    def away_for_three_tries(path):
        if "/js/room.js" in path or asked:
            asked.append(path)
        return 530 if asked and sum(path.startswith("/r/") for path in asked) < 3 else None

    edge.fate = away_for_three_tries
    people.phone("Aiko").join(site.through(edge, site.new_room("huhuuh")))


def test_a_file_that_is_not_the_pages_own_may_fail(site, people):
    page = people.phone("Aiko").open(site.url).page
    page.route("**/extension.css", lambda route: route.abort())
    page.clock.install()
    asked = []
    page.on("request", lambda request: asked.append(request.method))
    page.evaluate("""() => new Promise((onerror) => document.head.append(
        Object.assign(document.createElement("link"), {rel: "stylesheet", href: "/extension.css", onerror})
    ))""")
    page.clock.run_for(60_000)
    page.evaluate("fetch('/healthz').then(() => {})")
    assert "HEAD" not in asked


def test_the_page_says_when_websockets_do_not_get_through(site, people, edge):
    edge.upgrades = False
    aiko = people.phone("Aiko").open(site.through(edge, site.new_room("huhuuh"))).give_name()
    aiko.sees("WebSockets are not getting through")
    edge.upgrades = True
    expect(aiko.page.locator(".lobby")).to_be_visible()
    aiko.sees_no("WebSockets")
