"""What `game.py` promises, held against every registered game at every table size."""

import pickle
from itertools import cycle, groupby, islice, product
from random import Random
from typing import Any, NamedTuple

import msgspec
import pytest

from hako_engine.game import IllegalError
from hako_engine.registry import GAMES
from hako_engine.simulate import STEP_LIMIT, UNFINISHED, play
from tests.support.scale import amount

TABLES = [(game, players) for game in GAMES.values() for players in game.players]
LEVELS = [(game, level) for game in GAMES.values() for level in game.bot_levels]


class Move(NamedTuple):
    before: Any
    seat: int | None
    """Nobody moves when a timer runs out."""
    events: list
    states: list
    """The state after each event."""

    @property
    def after(self):
        return self.states[-1]


class Record(NamedTuple):
    opening: list
    moves: list[Move]


def option_sets(game):
    """Every value of every option comes first, and then every combination, round and round."""
    longest = max(map(len, game.options.values()), default=1)
    yield from ([values[i % len(values)] for values in game.options.values()] for i in range(longest))
    combinations = list(product(*game.options.values()))
    Random(0).shuffle(combinations)
    yield from cycle(combinations)


def random_move(game, players, state, rng):
    """Mostly a legal action; now and then a control, or a timer that runs out on somebody."""
    controls = [(seat, action) for seat in range(players) for action in game.controls(state, seat)]
    legal = [(seat, action) for seat in range(players) for action in game.legal(state, seat)]
    timer = game.timer(state)
    assert legal or timer, "nobody can act, and no timer runs"
    if controls and rng.random() < 0.05:
        seat, action = rng.choice(controls)
        events = game.decide(state, seat, action, rng)
        if game.outcome(states_after(game, state, events)[-1]) is None or rng.random() < 0.02:
            return seat, events
    if timer and (not legal or rng.random() < 0.3):
        return None, game.expire(state, timer.number, rng)
    seat, action = rng.choice(legal)
    return seat, game.decide(state, seat, action, rng, rng.randrange(3000) if timer and timer.race else None)


def states_after(game, state, events):
    assert events, "a move made no event"
    return [state := game.evolve(state, event) for event in events]


def record(game, players, values, seed):
    rng = Random(seed)
    opening = game.start(players, dict(zip(game.options, values, strict=True)), (), rng)
    state, moves = game.replay(opening), []
    while game.outcome(state) is None and len(moves) < STEP_LIMIT:
        seat, events = random_move(game, players, state, rng)
        moves.append(Move(state, seat, events, states_after(game, state, events)))
        state = moves[-1].after
    return Record(opening, moves)


class Evening:
    def __init__(self, game, players):
        self.game = game
        self.seats = range(players)
        self.viewers = [*self.seats, None]
        chosen = enumerate(islice(option_sets(game), amount(6, 150)))
        self.records = [record(game, players, values, seed) for seed, values in chosen]
        self.moves = [move for played in self.records for move in played.moves]
        self.states = [move.before for move in self.moves]

    def offered(self, state, seat):
        return [*self.game.legal(state, seat), *self.game.controls(state, seat)]

    def observed(self, move, viewer):
        seen = (self.game.observe(*pair, viewer) for pair in zip(move.states, move.events, strict=True))
        return [event for event in seen if event is not None]


@pytest.fixture(scope="module", params=TABLES, ids=[f"{game.id}-{players}" for game, players in TABLES])
def evening(request):
    return Evening(*request.param)


@pytest.fixture
def game(evening):
    return evening.game


def round_trip(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


def test_games_end_and_then_wait_for_nobody(game, evening):
    for played in evening.records:
        end = played.moves[-1].after
        assert set(game.outcome(end).winners) <= set(evening.seats)
        assert game.timer(end) is None
        assert game.wait(end).seats == ()
        assert not any(game.legal(end, seat) for seat in evening.seats)


def test_decide_accepts_exactly_what_is_offered(game, evening):
    rng = Random(0)
    known = list(
        dict.fromkeys(a for s in evening.states for seat in evening.seats for a in evening.offered(s, seat))
    )
    for state in [*evening.states[::7], *(played.moves[-1].after for played in evening.records)]:
        offers = [evening.offered(state, seat) for seat in evening.seats]
        tries = [action for offer in (*offers, known) for action in rng.sample(offer, min(len(offer), 6))]
        for (seat, offer), action in product(enumerate(offers), tries):
            if action in offer:
                assert game.decide(state, seat, action, rng)
            else:
                with pytest.raises(IllegalError):
                    game.decide(state, seat, action, rng)


def test_each_offer_is_made_once_and_survives_encoding(game, evening):
    for state, seat in product(evening.states, evening.seats):
        offer = evening.offered(state, seat)
        assert len(set(offer)) == len(offer)
        assert round_trip(offer, list[game.action_type]) == offer


def test_stored_events_replay_to_the_same_state(game, evening):
    for opening, moves in evening.records:
        events = [*opening, *(event for move in moves for event in move.events)]
        stored = round_trip(events, list[game.event_type])
        assert stored == events
        assert game.replay(stored) == moves[-1].after


def test_nothing_changes_for_a_viewer_in_a_move_that_they_neither_make_nor_observe(game, evening):
    def sight(state, viewer):
        offer = viewer is not None and evening.offered(state, viewer)
        return msgspec.json.encode((game.view(state, viewer), offer, game.outcome(state)))

    for move, viewer in product(evening.moves, evening.viewers):
        seen = evening.observed(move, viewer)
        assert round_trip(seen, list[game.event_type]) == seen
        if not seen and (viewer is None or viewer != move.seat):
            assert sight(move.after, viewer) == sight(move.before, viewer), move.events


def test_the_two_parts_of_a_split_view_make_the_whole(game, evening):
    for state in evening.states[::3]:
        split = game.split_view(state)
        for viewer in evening.viewers:
            common, personal = map(msgspec.to_builtins, (split.common, split.personal(viewer)))
            assert not common.keys() & personal.keys()
            assert common | personal == msgspec.to_builtins(game.view(state, viewer))


def test_every_viewer_observes_a_public_event_as_it_is(game, evening):
    for move in evening.moves:
        for state, event in zip(move.states, move.events, strict=True):
            if game.is_public(event):
                assert all(game.observe(state, event, viewer) == event for viewer in evening.viewers)


def test_public_facts_change_only_in_front_of_everybody(game, evening):
    def facts(state):
        places = [(game.role(state, seat), game.side(state, seat)) for seat in evening.seats]
        return places, game.wait(state), game.timer(state)

    for move in evening.moves:
        if facts(move.after) != facts(move.before):
            assert all(evening.observed(move, viewer) for viewer in evening.viewers), move.events


def test_the_safe_default_is_legal(game, evening):
    rng = Random(0)
    for state, seat in product(evening.states, evening.seats):
        if legal := game.legal(state, seat):
            assert game.safe_default(state, seat, rng) in legal


def test_wait_names_whoever_holds_the_game_up(game, evening):
    for state in evening.states:
        wait = game.wait(state)
        if wait.side is not None:
            assert {game.side(state, seat) for seat in wait.seats} == {wait.side}
        if game.timer(state) is None:
            assert {seat for seat in evening.seats if game.legal(state, seat)} <= set(wait.seats)


def test_wait_does_not_show_how_far_a_side_has_got_with_its_secret_steps(game, evening):
    for move in evening.moves:
        before, after = game.wait(move.before), game.wait(move.after)
        if before.side is not None and before.number == after.number:
            assert after == before, move.events


def test_a_closed_prompt_never_opens_again(game, evening):
    for played in evening.records:
        numbers = [number for number, _ in groupby(game.wait(move.before).number for move in played.moves)]
        assert len(set(numbers)) == len(numbers)


def test_a_timer_expires_once_and_by_its_own_number(game, evening):
    rng = Random(0)
    for played in evening.records:
        expired = set()
        for move in played.moves:
            timer = game.timer(move.before)
            with pytest.raises(IllegalError):
                game.expire(move.before, timer.number - 1 if timer else max(expired, default=0), rng)
            if timer:
                assert timer.seconds > 0
                assert timer.number not in expired
            if move.seat is None:
                expired.add(timer.number)


def test_nobody_writes_in_a_chat_that_they_cannot_read(game, evening):
    for state, viewer in product(evening.states[::7], evening.viewers):
        chats = game.chats(state, viewer)
        assert set(chats.write) <= set(chats.read)
        assert game.has_chat or not chats.read


def test_the_same_seed_gives_the_same_game(game, evening):
    values = next(option_sets(game))
    assert record(game, len(evening.seats), values, 0) == evening.records[0]
    assert record(game, len(evening.seats), values, 1) != evening.records[0]


def test_a_lone_volunteer_gets_the_lead_role(game, evening):
    for seat in evening.seats:
        state = game.replay(game.start(len(evening.seats), game.default_options(), [seat], Random(0)))
        leads = [other for other in evening.seats if game.role(state, other) == game.lead_role]
        assert leads == ([seat] if game.lead_role else [])


@pytest.mark.parametrize("game_id", GAMES)
def test_presets_and_the_default_bot_exist(game_id):
    game = GAMES[game_id]
    assert {"random", game.default_bot_level} <= set(game.bot_levels)
    for preset in (*game.presets.values(), game.bigger_table):
        assert all(value in game.options[name] for name, value in preset.items())
    assert all(set(values) <= set(game.options[name][1:]) for name, values in game.variants.items())
    assert set(game.preset_minutes) <= set(game.presets)


class Understudied:
    """Checks that a pickled copy of its bot, and one rebuilt from the events, would play the same."""

    def __init__(self, game, level, seat):
        self.new = lambda: game.bot(level, seat)
        self.bot, self.seen, self.choices = self.new(), [], 0

    def observe(self, event):
        self.seen.append(event)
        self.bot.observe(event)

    def choose(self, view, legal, rng):
        seed = rng.random()
        choice = self.bot.choose(view, legal, Random(seed))
        assert choice.action in legal
        self.choices += 1
        if self.choices % 10 == 3:
            rebuilt = self.new()
            for event in self.seen:
                rebuilt.observe(event)
            for twin in (rebuilt, pickle.loads(pickle.dumps(self.bot))):
                assert twin.choose(view, legal, Random(seed)) == choice
        return choice


@pytest.mark.parametrize(("game_id", "level"), [(game.id, level) for game, level in LEVELS])
def test_bots_finish_games_and_can_be_pickled_or_rebuilt(game_id, level):
    game = GAMES[game_id]
    for seed, values in enumerate(islice(option_sets(game), amount(1, 12))):
        players = game.players[seed % len(game.players)]
        bots = [Understudied(game, level, seat) for seat in range(players)]
        played = play(game, bots, seed, options=dict(zip(game.options, values, strict=True)))
        assert played.result != UNFINISHED
