"""What holds at every step of seeded random games, for 3 to 6 players and all options."""

from random import Random

import msgspec
import pytest

from hako_engine.game import IllegalError
from hako_engine.hako_onna.actions import Action, Remark
from hako_engine.hako_onna.events import EVENT_KINDS
from hako_engine.hako_onna.events.remarks import Guided
from hako_engine.hako_onna.goals import goals
from hako_engine.hako_onna.memo import Memo
from hako_engine.hako_onna.names import EXPANSION_POWERS, Power
from hako_engine.hako_onna.notebook.fold import new_notebook, note
from hako_engine.hako_onna.rules.setup import tiles_to_deal
from tests.engine.hako_onna.random_play import GAME, TABLES, random_game, random_table
from tests.support.scale import amount

BATCHES = 4
GAMES = len(TABLES) * amount(1, 10)
THOROUGH_EVERY = 25
"""One game in this many also gets the checks that cost a view for each seat at each step."""

DECODER = msgspec.json.Decoder(list[GAME.event_type])


def check_the_house(state):
    house = state.house
    assert len(house.distances("entrance_hall")) == len(house.floors) == 11
    assert len({(board.floor, board.x, board.y) for board in house.boards}) == 9
    rows = 0
    for floor in ("ground", "upper"):
        xs, ys = zip(*((board.x, board.y) for board in house.boards if board.floor == floor), strict=True)
        assert max(xs) - min(xs) < 4
        rows += max(ys) - min(ys) + 1
    assert rows <= 3


def all_tiles(state):
    tiles = [*state.tiles.values(), *state.lost_tiles, *["blank"] * state.blanks]
    tiles += [tile for visitor in state.visitors.values() for tile in visitor.tiles]
    tiles += [f"diary_{number}" for number in state.diaries]
    tiles += [] if state.safe_open else ["key"]
    return sorted([*tiles, state.her.loot_tile] if state.her.loot_tile else tiles)


def all_powers(state):
    her = state.her
    cursing = [] if state.cursed is None else [8]
    return sorted([*her.deck, *her.hand, *her.gone, *cursing, *(p for p in her.slots if p is not None)])


def check_the_notebooks(state):
    """The truth is always among what a notebook thinks possible."""
    for seat in state.living:
        assert state.notebooks[seat].carrying.get(seat, ()) == state.visitors[seat].tiles
    for book in state.notebooks.values():
        assert state.her.code in book.codes and state.her.weakness in book.weaknesses
        assert all(shadow in book.whereabouts[ghost] for ghost, shadow in state.hidden.items())
        assert all(mark.doubtful or state.tiles[shadow] == mark.tile for shadow, mark in book.marks.items())
        assert book.bare == set(state.house.all_shadows()) - set(state.tiles)
        assert all(set(held) <= set(state.visitors[seat].tiles) for seat, held in book.carrying.items())
        assert all(state.her.slots[slot] == power for slot, power in book.known_slots.items())
        assert book.filled_slots == {slot for slot, power in enumerate(state.her.slots) if power is not None}
        assert book.lost == state.lost_tiles


def outputs(state, viewer):
    offers = () if viewer is None else (GAME.legal(state, viewer), GAME.controls(state, viewer))
    return GAME.view(state, viewer), offers, GAME.chats(state, viewer), GAME.wait(state), GAME.timer(state)


class Thorough:
    """Follows one game as each viewer would."""

    def __init__(self, began):
        self.seats = range(began.players)
        self.books = dict.fromkeys((*self.seats, None), new_notebook(began))
        self.state = GAME.begin(began)
        self.shown = {}
        self.ever_offered = {}
        self.rng = Random(0)

    def check(self, step):
        observers = {step.seat} if step.action else set()
        for event in step.events[0 if step.before else 1 :]:
            self.state = GAME.evolve(self.state, event)
            for viewer, book in self.books.items():
                if GAME.observe(self.state, event, viewer):
                    observers.add(viewer)
                    self.books[viewer] = note(book, event)
        for viewer, book in step.after.notebooks.items():
            assert book.her_side or book == self.books[viewer], "A notebook is a fold over observed events."
        for viewer in self.books:
            before, self.shown[viewer] = self.shown.get(viewer), outputs(step.after, viewer)
            assert viewer in observers or self.shown[viewer] == before
            assert not self.shown[viewer][0].notes.spoiled
        self.check_the_memo(step.after, self.rng.choice(list(self.books)))
        self.check_decide(step.after, self.rng.choice(self.seats))

    def check_the_memo(self, state, viewer):
        """What earlier views left in it changes no view."""
        shown = GAME.view(state, viewer)
        afresh = GAME.view(msgspec.structs.replace(state, memo=Memo()), viewer)
        assert msgspec.json.encode(shown) == msgspec.json.encode(afresh)
        assert shown.goals == goals(state.notebooks[viewer], state.safe_open, state.claims)

    def check_decide(self, state, seat):
        offered = [*GAME.legal(state, seat), *GAME.controls(state, seat)]
        assert len(set(offered)) == len(offered)
        self.ever_offered.update(dict.fromkeys(offered))
        for action in offered:
            assert GAME.decide(state, seat, action, self.rng)
        for action in self.rng.sample(list(self.ever_offered), min(5, len(self.ever_offered))):
            if action not in offered:
                with pytest.raises(IllegalError):
                    GAME.decide(state, seat, action, self.rng)


def check_a_game(seed):
    events, tiles, thorough = [], None, None
    for step in random_game(seed):
        state = step.after
        events += step.events
        if seed % THOROUGH_EVERY == 0:
            thorough = thorough or Thorough(events[0])
            thorough.check(step)
        if not state.visitor_turns:
            continue
        if tiles is None:
            check_the_house(state)
            dealt = tiles_to_deal(state.her.code, state.her.weakness)
            tiles = sorted([*dealt, "safe", "bones", "key", *["blank"] * 24])
        assert all_tiles(state) == tiles
        assert all_powers(state) == [p for p in Power if state.options.expansion or p not in EXPANSION_POWERS]
        if not state.curtain and (thorough or step.before.curtain):
            check_the_notebooks(state)
    assert state.outcome
    assert GAME.replay(DECODER.decode(msgspec.json.encode(events))) == state


@pytest.mark.parametrize("batch", range(BATCHES))
def test_random_games(batch):
    for seed in range(batch, GAMES, BATCHES):
        try:
            check_a_game(seed)
        except Exception as error:
            error.add_note(f"Seed {seed}: {random_table(seed)}")
            raise


def test_the_random_games_reach_every_action_and_event():
    unseen = {*Action.__args__, *Remark.__args__, *EVENT_KINDS} - {Guided}  # Only a lesson has it.
    for seed in range(GAMES):
        for step in random_game(seed):
            unseen -= {type(step.action), *map(type, step.events)}
        if not unseen:
            return
    pytest.fail(f"Never reached: {unseen}")
