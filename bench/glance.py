"""Pictures for the glance test: can a stranger read the game from one screenshot?

    python -m bench.glance games GAMES              plays ten games to their middle
    python -m bench.glance answers GAMES            writes the true answers beside them
    python -m bench.glance pictures GAMES PICTURES  a visitor's phone, hers, the television, and the questions

To compare two releases, play the games on the older, which the newer can open, and take pictures on each.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

import msgspec
from playwright.sync_api import Page

from hako_engine.hako_onna.events.powers import Screamed
from hako_engine.hako_onna.events.tiles import DiaryFound, Peeked, TileDestroyed
from hako_engine.hako_onna.names import room_of
from tests.browser.chromium import launch
from tests.browser.hako_onna.nights import night
from tests.browser.hako_onna.staging import Studio
from tests.browser.people import People
from tests.browser.site import Site
from tests.engine.hako_onna.scenes import GAME, GHOST, SEATS, Scene
from tests.server.rooms import NAMES

POSITIONS = 10
PHONE = {"viewport": {"width": 390, "height": 664}, "device_scale_factor": 2}
TELEVISION = {"viewport": {"width": 1280, "height": 720}}
QUESTIONS = """\
Each picture is a screen of a game in which visitors search a house where a ghost, "she", hides.
Answer from that picture alone. Say "cannot tell" rather than guess.

For every picture:

1. Whose turn is it? Give the name.
2. In which room was she last heard?
3. Which rooms have hiding places that nobody has searched, and how many has each?
4. Which rooms are upstairs, and which are below the ground floor?
5. How near is a noise? Give the total now, and the total that makes one.

For NN-visitor.png (a visitor's phone) and NN-her.png (the ghost's phone):

6. Which room are you in?
7. Which other rooms can you reach with your next move?

For NN-her.png and NN-television.png (a screen that everybody sees):

8. Which room is each living visitor in? Give their names.
"""


def answers(game: Scene, visitor: int) -> dict[str, object]:
    """From the true state and the events, not from the view that the screen is drawn from."""
    state, house = game.state, game.state.house
    searched = {
        event.shadow for event in game.events if isinstance(event, Peeked | DiaryFound | TileDestroyed)
    }
    unsearched = [room_of(shadow) for shadow in house.all_shadows() if shadow not in searched]
    lair, here = room_of(state.hidden[GHOST]), state.visitors[visitor].room
    return {
        "whose_turn": NAMES[state.turn.seat],
        "last_heard": screams(game)[-1],
        "unsearched_places_by_room": {room: unsearched.count(room) for room in sorted(set(unsearched))},
        "unsearched_but_shown_as_a_ghost": sorted(set(game.view().notes.ghosts) - searched),
        "floors": {floor: house.rooms_on(floor) for floor in ("upper", "ground", "basement")},
        "noise": {"total": state.sound.total, "limit": state.noise_at},
        "visitors": {NAMES[seat]: one.room for seat, one in state.visitors.items() if one.fate == "alive"},
        "visitor_phone": {"name": NAMES[visitor], "room": here, "reach": house.exits(here, state.barrier)},
        "her_phone": {
            "name": NAMES[GHOST],
            "room": lair,
            "reach_without_powers": house.exits(lair),
            "reach_with_her_set_powers": game.view("ghost").her_side.reach[GHOST],
        },
    }


def screams(game: Scene) -> list[str]:
    return [event.room for event in game.events if isinstance(event, Screamed)]


def write_games(folder: Path) -> None:
    """She has screamed in each."""
    games = (night(seed, 0.55, players=4 + seed % 2) for seed in count(100))
    folder.mkdir(parents=True, exist_ok=True)
    for n, game in enumerate(islice(filter(screams, games), POSITIONS), 1):
        (folder / f"game-{n:02}.json").write_bytes(msgspec.json.encode(game.events))


def read_games(folder: Path) -> Iterator[tuple[str, Scene, int]]:
    """Each game's number, and the visitor whose phone is shown. In half of them it is that visitor's turn."""
    for n, file in enumerate(sorted(folder.glob("game-*.json"))):
        first, *rest = msgspec.json.decode(file.read_bytes(), type=list[GAME.event_type])
        game = Scene(first)
        game.emit(*rest)
        living = [seat for seat in game.state.visitors if game.state.is_alive(seat)]
        visitor = living[(living.index(game.state.turn.seat) + n % 2) % len(living)]
        yield file.stem.removeprefix("game-"), game, visitor


def write_answers(folder: Path) -> None:
    truth = {number: answers(game, visitor) for number, game, visitor in read_games(folder)}
    (folder / "answers.json").write_text(json.dumps(truth, indent=1), encoding="utf-8")


def write_pictures(games: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "questions.md").write_text(QUESTIONS, encoding="utf-8")
    with tempfile.TemporaryDirectory() as scratch, launch() as browser:
        database = f"sqlite:///{scratch}/hako.db"
        with Site(database, time_scale=100, absence_seconds=3600, overdue_seconds=3600) as site:
            studio, people = Studio(site, database), People(browser)
            phone, television = people.phone("Phone", **PHONE), people.television(**TELEVISION)
            for number, game, visitor in read_games(games):
                link = studio.link(game)
                for name, seat in (("visitor", visitor), ("her", GHOST)):
                    who = next(who for who in SEATS if SEATS[who] == seat)
                    save(studio.seat(phone, link, who).page, folder / f"{number}-{name}.png")
                television.open(f"{link}/screen").page.locator(".hako").wait_for()
                for button in television.button("Turn the sound on").all():
                    button.click()
                save(television.page, folder / f"{number}-television.png")


def save(page: Page, path: Path) -> None:
    """Once the pictures have loaded, and any greeting has gone."""
    page.wait_for_load_state("networkidle")
    page.locator(".toast").first.wait_for(state="hidden")
    page.screenshot(path=path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    steps = {"games": write_games, "answers": write_answers, "pictures": write_pictures}
    parser.add_argument("step", choices=steps)
    parser.add_argument("folders", nargs="+", type=Path)
    arguments = parser.parse_args()
    steps[arguments.step](*arguments.folders)
