"""Three friends play a whole game through the pages, by keyboard alone."""

import random
from collections import Counter

from playwright.sync_api import expect

from tests.browser.chromium import HOST
from tests.browser.hako_onna.keyboard import Keys
from tests.browser.hako_onna.player import play
from tests.support.client import create_room
from tests.support.waiting import LOOPBACK

HEARD = """[".hako h1", ".notices [role=log]"].map((part) => document.querySelector(part).textContent)"""


class Searcher:
    """Looks into every shadow once, and walks towards the nearest that is left. She lies in wait."""

    def __init__(self):
        self.searched, self.rng, self.played = set(), random.Random(0), Counter()

    def __call__(self, person):
        prompt, spoken = person.page.evaluate(HEARD)
        assert prompt in spoken
        action = self._choose(person.view["game"], person.legal)
        self.played[action["type"]] += 1
        return action

    def _choose(self, game, legal):
        def offers(*types):
            return [action for action in legal if action["type"] in types]

        for peek in offers("peek"):
            if peek["shadow"] not in self.searched:
                self.searched.add(peek["shadow"])
                return peek
        if steps := offers("go"):
            distance = _distances(game["house"], self._lair(game))
            return min(steps, key=lambda go: distance[go["room"]])
        takes = [close for close in offers("close_peek") if close.get("take")]
        return (takes or offers("flip", "end_turn", "close_peek", "decline", "stay", "scream") or legal)[0]

    def _lair(self, game):
        """The bedrooms come first, which keeps the game short: she starts in one, and never leaves."""
        rooms = [s.partition("/")[0] for s in game["table"]["shadows"] if s not in self.searched]
        return next((room for room in rooms if room.endswith("bedroom")), None)


def _distances(house, goal):
    distance, ways = {goal: 0}, house["doors"] + house["stairs"]
    for _ in ways:
        for one, other in (*ways, *map(reversed, ways)):
            if one in distance:
                distance[other] = min(distance.get(other, len(ways)), distance[one] + 1)
    return distance


def test_a_ghost_and_two_visitors_play_from_the_qr_code_to_the_end(seeded, people):
    url = seeded()
    code = create_room(url, "hako-onna", pace="untimed", house="classic")
    aiko = people.desktop("Aiko").join(f"{url.replace(LOOPBACK, HOST)}/r/{code}").volunteer()
    ben = people.phone("Ben").join(aiko.scan())
    carla = people.phone("Carla").join(ben.scan())
    everybody, searcher = [aiko.start(), ben.in_game(), carla.in_game()], Searcher()

    play(
        everybody, searcher, lambda: any(p.view["role"] == "hakobito" for p in everybody) or over(aiko), Keys
    )
    # The survivor forgets where the other died, and walks into the same place.
    searcher.searched -= set(aiko.view["game"]["her_side"]["hidden"].values())
    play(everybody, searcher, lambda: over(aiko), Keys)

    result = aiko.view["outcome"]["result"]
    assert result in ("all_dead", "no_way_out", "peace")
    assert {"pick_item", "place_bones", "hide", "flip", "go", "peek"} <= set(searcher.played)
    code = "·".join(map(str, aiko.view["game"]["reveal"]["code"]))
    for person in everybody:
        Keys(person).agree("Skip the story")
        expect(person.page.locator(".ending")).to_have_attribute("data-result", result)
        person.sees(f"The code was {code}.")
        expect(person.page.locator(".house .mark-unseen")).to_have_count(0)
        expect(person.page.locator(".house .figure-her")).to_have_count(1)
    Keys(ben).agree("Play again")
    aiko.sees("Ben would like to play again.").sees_no("would like to end")
    Keys(carla).agree("Play again")
    expect(aiko.page.locator(".lobby")).to_be_visible()


def over(person):
    return person.view["outcome"] is not None
