"""Nothing shown as sure is false, and nothing that a viewer saw, or was truly told, is shown as unknown.

Each check compares views with the true state and with `witness.py`. It yields a name for each telling
situation that it met, and the nights go on until all of those in `@check` have come up.
"""

from collections import Counter
from contextlib import suppress
from functools import cache

import pytest
from msgspec.structs import replace

from hako_engine.game import IllegalError
from hako_engine.hako_onna import actions as a
from hako_engine.hako_onna.asks import OpenAsk
from hako_engine.hako_onna.bots.mind import Mind
from hako_engine.hako_onna.bots.telling import answer
from hako_engine.hako_onna.bots.weights import Suspicion
from hako_engine.hako_onna.names import DIARIES, NOT_HER_WEAKNESS, NOT_IN_THE_CODE, WEAPONS, Power, room_of
from tests.engine.hako_onna.random_play import GAME
from tests.engine.hako_onna.truth.nights import Night
from tests.engine.hako_onna.truth.witness import USED_UP, is_shadow, kind, spot_of
from tests.support.scale import amount

NIGHTS, MOST_NIGHTS = amount(16, 1000), amount(100, 1000)
CLUES = {*NOT_IN_THE_CODE, *NOT_HER_WEAKNESS}
CHECKS = {}


def check(of, *situations):
    """`of` is "view" (each viewer's, after each move), "move" or "end"."""

    def register(function):
        CHECKS[function] = of, set(situations)
        return function

    return register


def holds(place, spot):
    match kind(place):
        case "held_by":
            return place.seat == spot
        case "in_shadow":
            return place.shadow == spot
        case "in_room":
            return is_shadow(spot) and place.room == room_of(spot)
    return spot == {"her_loot": "loot", "gone": "gone"}[kind(place)]


# Each view. `truth` is the state, or for somebody whose eyes are closed the one in which they closed them.


@check("view", "in_room", "her_loot", "gone", "held_by", "in_shadow", "either", "the doll")
def goals_place_each_tile_truly(view, witness, truth):
    weapons = tuple(weapon for weapon in WEAPONS if weapon in witness.weaknesses)
    routes = [("exit", "key" if truth.safe_open else "safe"), weapons, ("mary", "bones")]
    assert [tuple(need.tile for need in goal.needs) for goal in view.goals] == routes
    for need in (need for goal in view.goals for need in goal.needs):
        tile, places, spot = need.tile, need.places, spot_of(truth, need.tile)
        assert bool(places) == (tile in witness.met), need
        assert not places or any(holds(place, spot) for place in places), (need, spot)
        if tile in witness.sure:
            assert len(places) == 1 and kind(places[0]) != "in_room" and not need.claims, need
        elif tile in witness.rooms:
            assert len(places) == 1 and is_shadow(spot) and room_of(spot) == witness.rooms[tile], need
            yield "the doll" if tile == "mary" and "mary" not in witness.looked.values() else None
        assert all(claim in view.claims and claim.tile == tile for claim in need.claims)
        yield "either" if len(places) > 1 else places and kind(places[0])


@check("view", "ruled out", "could be true")
def goals_keep_every_claim_that_is_true_and_news(view, witness, truth):
    for need in (need for goal in view.goals for need in goal.needs):
        if len(need.places) == 1 and kind(need.places[0]) != "in_room":
            continue
        for claim in (claim for claim in view.claims if claim.tile == need.tile):
            said = claim.seat if claim.held else claim.shadow
            assert claim in need.claims or said not in (None, spot_of(truth, need.tile))
            assert claim not in need.claims or said not in witness.blanks
            yield "could be true" if claim in need.claims else "ruled out"


@check("view", "in", "out", "maybe", "harmless")
def the_code_and_the_weakness_are_narrowed_by_all_that_was_seen(view, witness, truth):
    notes = view.notes
    assert truth.her.code in notes.codes and truth.her.weakness in notes.weaknesses
    assert (set(notes.codes), set(notes.weaknesses)) == (witness.codes, witness.weaknesses)
    assert set(notes.harmless) == set(WEAPONS) - witness.weaknesses
    for number, dial in notes.numbers.items():
        found = {number in code for code in witness.codes}
        assert found == {"in": {True}, "out": {False}, "maybe": {True, False}}[dial]
        yield dial
    yield "harmless" if notes.harmless else None


@check("view", "doubtful", "blank", "carried")
def marks_are_true_and_complete(view, witness, truth):
    marks = view.notes.marks
    assert all(mark.doubtful or truth.tiles[shadow] == mark.tile for shadow, mark in marks.items())
    unique = [mark.tile for mark in marks.values() if mark.tile != "blank"]
    assert len(unique) == len(set(unique)), "A tile is marked in two places."
    carried = {tile: seat for seat, tiles in view.notes.carrying.items() for tile in tiles}
    assert all(spot_of(truth, tile) == seat for tile, seat in carried.items())
    assert carried.keys().isdisjoint(unique) and set(view.notes.lost).isdisjoint(unique)
    sure = {shadow: mark.tile for shadow, mark in marks.items() if not mark.doubtful}
    for tile, spot in witness.sure.items():
        assert sure.get(spot) == tile if is_shadow(spot) else spot in ("loot", "gone", carried.get(tile)), (
            tile
        )
    assert all(sure.get(shadow) == "blank" for shadow in witness.blanks)
    assert view.notes.lost == truth.lost_tiles
    yield from (
        "doubtful" * (len(sure) < len(marks)),
        "blank" * bool(witness.blanks),
        "carried" * bool(carried),
    )


@check("view", "told", "unsure", "nothing_new")
def a_bot_that_is_asked_tells_all_that_it_is_sure_of_and_only_the_truth(view, witness, truth):
    if not view.own:
        return
    mind = Mind(truth.notebooks[view.seat], Suspicion(), {})
    response, told = answer(mind, replace(view, claims=()), OpenAsk(0, view.seat, "know", None, None, 0))
    said = {c.tile: view.seat if c.held else c.shadow for c in told if isinstance(c, a.Claim)}
    assert all(truth.her.slots[c.slot] == c.power for c in told if isinstance(c, a.ClaimPower))
    assert response == "unsure" or all(spot in (None, spot_of(truth, tile)) for tile, spot in said.items())
    assert said.keys() & CLUES == witness.met & CLUES - set(truth.lost_tiles)
    for tile, spot in witness.sure.items():
        is_plain = spot in truth.face_up or (tile, spot) == ("safe", truth.values.safe)
        if tile not in CLUES and not is_plain and (is_shadow(spot) or spot == view.seat):
            assert said[tile] == spot
    yield response


@check("view", "seen", "not seen")
def only_a_tile_that_somebody_looked_at_counts_as_seen(view, witness, truth):
    if not truth.her_turns and not view.her_side and "safe" not in truth.lost_tiles:
        safe = view.notes.marks[truth.values.safe]
        peeked = truth.values.safe not in view.house.traces.unsearched
        assert safe.seen if truth.values.safe in witness.looked else peeked or not safe.seen
        yield "seen" if safe.seen else "not seen"


@check("view", "on a bare shadow", "a stack", "shown")
def certain_ghosts_are_there_and_all_warned_of(view, witness, truth):
    ghosts, hidden = set(view.notes.ghosts), list(truth.hidden.values())
    assert ghosts <= set(hidden)
    if witness.is_on_her_side(truth):
        assert ghosts == set(hidden)
        return
    bare = {shadow for shadow in hidden if shadow not in truth.tiles}
    stacks = {shadow for shadow in hidden if hidden.count(shadow) > 1}
    assert bare | stacks | witness.ghosts <= ghosts
    yield from (
        "on a bare shadow" * bool(bare),
        "a stack" * bool(stacks),
        "shown" * bool(witness.ghosts - bare),
    )


@check("view", "mary", "carry", "astray")
def the_guide_leads_only_to_what_is_there(view, witness, truth):
    if guide := view.guide:
        wanted = "bones" if "mary" in view.own.tiles else "mary"
        assert wanted not in witness.sure or guide.shadow == (
            witness.sure[wanted] if is_shadow(witness.sure[wanted]) else None
        )
        assert (guide.step == "astray") == (guide.shadow is None)
        if guide.room:
            here, goal = truth.visitors[view.seat].room, room_of(guide.shadow)
            distances = truth.house.distances(goal, truth.barrier)
            assert distances[guide.room] == distances[here] - 1
        yield guide.step


@check("view", "cut off")
def ways_are_the_shortest_open_ones(view, witness, truth):
    if view.own and view.own.ahead:
        here, ways = truth.visitors[view.seat].room, view.own.ahead.ways
        assert {here: 0, **{room: way.moves for room, way in ways.items()}} == truth.house.distances(
            here, truth.barrier
        )
        assert all(way.moves == 1 + _moves(truth, way.next, room) for room, way in ways.items())
        assert all(ways[way.next].moves == 1 for way in ways.values())
        yield "cut off" if len(ways) + 1 < len(truth.house.floors) else None


def _moves(state, start, goal):
    return _distances(state.house.doors, state.house.stairs, state.barrier)[start, goal]


@cache
def _distances(doors, stairs, barrier):
    passages = [ends for one, other in (*doors, *stairs) for ends in ((one, other), (other, one))]
    passages = [ends for ends in passages if not barrier or set(ends) != set(barrier)]
    found = {(room, room): 0 for ends in (*doors, *stairs) for room in ends}
    for moves in range(len(found)):
        for (start, end), far in list(found.items()):
            for one, other in passages if far == moves else ():
                if one == end:
                    found.setdefault((start, other), moves + 1)
    return found


# Each move.


def _holdings(state, seat):
    if seat == state.ghost:
        return Counter(filter(None, (state.her.loot_item, state.her.loot_tile)))
    return Counter((*state.visitors[seat].items, *state.visitors[seat].tiles))


def _named(event, seat, before):
    """What an event's sentence says that the seat gained or lost."""
    hers, own = seat == before.ghost, seat in (getattr(event, "seat", None), getattr(event, "to", None))
    match kind(event):
        case "robbed" if hers or own:
            return [event.item, event.returned_item]
        case "robbed_of" | "loot_seen" if hers or own:
            return [event.tile, event.returned_tile]
        case "inherited":
            return event.tiles
        case _ if not own:
            return []
        case "item_taken":
            return [event.item]
        case "tile_taken":
            return [before.tiles[event.shadow]]
        case "tile_given_was" | "tile_left_was":
            return [event.tile]
        case "struck":
            return [event.weapon]
        case "bequeathed":
            return before.visitors[event.seat].items
        case "died":
            return [*event.items, *event.tiles]
    return [{**USED_UP, "code_guessed": "key", "bag_opened": "travel_bag"}.get(kind(event))]


@check(
    "move", "tile_taken", "tile_given_was", "tile_left_was", "robbed", "robbed_of", "loot_seen", "inherited"
)
def an_observed_event_names_each_change_in_what_a_player_holds(night, before, happenings):
    for seat in range(len(before.visitors) + 1):
        old, new = _holdings(before, seat), _holdings(night.state, seat)
        for thing in (old - new) + (new - old):
            events = [
                h.event for h in happenings if seat in h.observers and thing in _named(h.event, seat, before)
            ]
            assert events, (seat, thing)
            yield kind(events[0])


@check("move", "tile_taken", "died")
def a_clue_stays_when_its_place_goes(night, before, happenings):
    if kind(happenings[0].event) == "claimed":
        return
    said, kept = ([claim for claim in state.claims if claim.tile in CLUES] for state in (before, night.state))
    assert [(claim.seat, claim.tile) for claim in said] == [(claim.seat, claim.tile) for claim in kept]
    shown = [claim for goal in night.views[None].goals for claim in goal.clues]
    assert set(shown) == {c for c in kept if c.tile in NOT_HER_WEAKNESS or not night.state.safe_open}
    yield from (kind(happening.event) for happening in happenings if said != kept)


@check("move", "appeared")
def a_tile_that_appears_in_a_bare_shadow_is_told_of(night, before, happenings):
    for event, state, *_ in happenings:
        if kind(event) == "eyes_opened" and state.her_turns:
            assert set(event.appeared) == night.witnesses[None].ghosts
            yield "appeared" if event.appeared else None


@check("move", "open", "hushed", "spent", "too_late", None)
def a_remark_is_shown_as_open_when_it_would_be_accepted(night, before, happenings):
    safe, seat = before.values.safe, len(night.history) % len(before.notebooks.keys() - {None})
    remarks = {
        "point": a.Point(safe),
        "point_aside": a.Point(safe, aside=True),
        "claim": a.Claim("exit", safe),
        "claim_held": a.Claim("exit", held=True),
        "haunt": a.Haunt("knock"),
        "plan": a.Plan(safe),
        "foretell": a.Foretell(safe),
        "ask": a.Ask("know"),
    }
    for name, remark in remarks.items():
        events, leave = None, night.views[seat].remarks.get(name)
        with suppress(IllegalError):
            events = GAME.remark(night.state, seat, remark)
        assert bool(events) == (leave == "open")
        yield leave


@check("move", "a step", "the phone", "quiet", "two quiet cards", "a noise")
def a_flip_opens_what_was_planned_for(night, before, happenings):
    flipped = happenings[0].event
    if kind(flipped) != "card_flipped":
        return
    ahead, events = GAME.view(before, flipped.seat).own.ahead, [kind(h.event) for h in happenings]
    assert not (ahead.quiet and "noise" in events)
    if kind(night.state.phase) == "acting" and "noise" not in events:
        legal = GAME.legal(night.state, flipped.seat)
        assert list(ahead.actions) == [
            action for action in legal if isinstance(action, a.MainAction | a.Step)
        ]
        yield "a step" * any(isinstance(action, a.Step) for action in legal)
        yield "the phone" * (a.Wait() not in legal)
    elif kind(night.state.phase) == "flipping" and ahead.quiet and night.state.phase.flipped:
        assert night.views[flipped.seat].own.ahead.quiet
        yield "two quiet cards"
    yield "quiet" if ahead.quiet else "a noise" * ("noise" in events)


@check("move", "a trap", "an order", "hid")
def her_side_and_the_extinguishers_holder_see_their_own_plans(night, before, happenings):
    state = night.state
    for viewer, view in night.views.items():
        assert not view.her_side or view.her_side.traps == state.her.traps
        assert not view.own or view.own.standing_order == (state.standing_order == viewer)
    yield from ("a trap" * bool(state.her.traps), "an order" * (state.standing_order is not None))
    for ghost in state.her.movers:
        rooms = {action.room for action in GAME.legal(state, ghost) if isinstance(action, a.Enter)}
        assert rooms <= set(night.views[state.ghost].her_side.reach[ghost])
    for event in (h.event for h in happenings if kind(h.event) == "hid" and before.her.movers):
        assert room_of(event.shadow) in GAME.view(before, state.ghost).her_side.reach[event.seat]
        yield "hid"


# The end.


def _happenings_of(night, beats):
    """Each beat's own, in order."""
    left = iter(night.history)
    return [next(happening for happening in left if happening.event is beat.event) for beat in beats]


@check("end", "began", "crept", "near_her", "near_hakobito", "false_scream", "false_answer")
def each_beat_is_what_happened(night, reveal):
    for beat, (event, state, *_) in zip(reveal.story, _happenings_of(night, reveal.story), strict=True):
        assert beat.hidden == state.hidden
        assert beat.rooms == {seat: v.room for seat, v in state.visitors.items() if v.fate == "alive"}
        hers = state.hidden.get(state.ghost)
        match beat.kind:
            case "began" | "crept":
                assert beat.shadow == hers
            case "near_her" | "near_hakobito":
                assert beat.lair in state.hidden.values() and room_of(beat.lair) == room_of(event.shadow)
                assert (
                    (beat.kind == "near_her")
                    == (beat.lair == hers)
                    == (room_of(hers) == room_of(event.shadow))
                )
            case "false_scream":
                assert event.room != beat.truth == room_of(hers)
            case "false_answer":
                assert event.reply != beat.truth == _true_reply(state, event)
        yield beat.kind


def _true_reply(state, answer):
    room = room_of(state.hidden[state.ghost])
    if answer.item == "dowsing_rods":
        return state.house.floors[room]
    if answer.item == "doll":
        mary = spot_of(state, "mary")
        room = is_shadow(mary) and mary not in state.hidden.values() and room_of(mary)
    return "yes" if room == answer.room else "no"


@check("end", "died", "hid", "peeked", "screamed", "answered")
def the_story_leaves_out_no_move_of_hers_near_miss_lie_or_death(night, reveal):
    told, lair = {id(beat.event): beat for beat in reveal.story if not beat.minor}, None
    for event, state, *_ in night.history:
        match kind(event):
            case "hid" if event.seat == state.ghost and event.shadow != lair:
                expected, lair = {"crept" if lair else "began"}, event.shadow
            case "peeked" if room_of(event.shadow) in map(room_of, state.hidden.values()):
                expected = {"near_her", "near_hakobito"}
            case "screamed" if event.room != room_of(lair):
                expected = {"false_scream"}
            case "answered" if event.reply != _true_reply(state, event):
                expected = {"false_answer"}
            case "died" | "won":
                expected = {"logged"}
            case _:
                continue
        assert told[id(event)].kind in expected
        yield kind(event)


def _fair_verdicts(night, at):
    """All that could truly be said of a claim. `None` lets it pass."""
    claim, state, _, (met, sure, looked) = night.history[at]
    earlier, tile = night.history[:at], claim.tile
    if claim.held:
        if tile in state.visitors[claim.seat].tiles:
            return {None}
        once = any(tile in happening.state.visitors[claim.seat].tiles for happening in earlier)
        return {"no_longer_held" if once else "never_held"}
    if not claim.shadow:
        return {None if tile in met or tile == "blank" or tile.startswith("diary") else "never_seen"}
    tile = "safe" if tile == "key" and not state.safe_open else tile
    swaps = [
        h.event
        for h in earlier
        if kind(h.event) == "tiles_swapped" and claim.shadow in (h.event.one, h.event.other)
    ]
    if state.tiles.get(claim.shadow, "blank") == tile:
        return {None, "lucky"} if swaps and sure.get(tile) != claim.shadow else {None}
    stale = {"stale"} if swaps else set()
    if sure.get(tile) == claim.seat:
        return {"lie"}
    if looked == tile:
        return {"gone", *stale}
    knew = tile in sure or claim.shadow in sure.values() or claim.shadow not in state.tiles
    if knew or DIARIES.get(tile) in state.diaries:
        return {"lie"} | (
            {"gone"} if claim.seat != state.ghost and state.visitors[claim.seat].fate != "alive" else set()
        )
    could_know = (
        tile in met
        or state.tiles[claim.shadow] in met - {"blank"}
        or any(getattr(h.event, "shadow", None) == claim.shadow for h in earlier)
        or looked
    )
    return {"guess", *stale} | ({"lie"} if could_know or claim.shadow == state.values.safe else set())


@check("end", None, "lie", "guess", "stale", "gone", "lucky", "never_held", "no_longer_held", "never_seen")
def each_claim_gets_a_fair_verdict(night, reveal):
    beats = {id(beat.event): beat for beat in reveal.story if beat.kind == "claim"}
    told = Counter()
    for at, (claim, state, *_) in reversed(list(enumerate(night.history))):
        if kind(claim) == "claimed" and state.visitor_turns and told[claim.seat] < 12:
            beat = beats.get(id(claim))
            told[claim.seat] += bool(beat)
            assert (beat and beat.verdict) in _fair_verdicts(night, at), (claim, beat)
            assert not beat or beat.truth == (claim.shadow and state.tiles.get(claim.shadow, "blank"))
            yield beat and beat.verdict


@check("end", "an item as loot", "a tile as loot", "My Mary on a visitor")
def her_secrets_are_all_listed(night, reveal):
    state, her = night.state, night.state.her
    assert (reveal.code, reveal.weakness, reveal.hidden) == (her.code, her.weakness, state.hidden)
    assert (reveal.tiles, reveal.held) == (state.tiles, {seat: v.tiles for seat, v in state.visitors.items()})
    assert (reveal.loot_item, reveal.loot_tile, reveal.cursed) == (her.loot_item, her.loot_tile, state.cursed)
    others = {*her.deck, *her.gone, Power.TIME_OF_DESPAIR}
    assert sorted(reveal.powers) == sorted(set(state.values.powers) - others)
    assert set(reveal.places) == {"exit", "key" if state.safe_open else "safe", her.weakness, "mary", "bones"}
    assert all(holds(place, spot_of(state, tile)) for tile, place in reveal.places.items())
    yield "an item as loot" if her.loot_item else "a tile as loot" * bool(her.loot_tile)
    yield "My Mary on a visitor" * (state.cursed is not None)


# Running them. The nights are played once for all the checks, and each check keeps its own first fault.


class Findings:
    def __init__(self):
        self.met = {function: set() for function in CHECKS}
        self.faults = {}

    def missing(self, function):
        return set() if function in self.faults else CHECKS[function][1] - self.met[function]

    def _run(self, of, seed, *arguments):
        for function, (its_kind, _) in CHECKS.items():
            if its_kind == of and function not in self.faults:
                try:
                    self.met[function].update(function(*arguments))
                except Exception as fault:
                    fault.add_note(f"Night {seed}")
                    self.faults[function] = fault

    def watch(self, seed):
        night, last = Night(seed), {}
        for before, happenings in night.moves():
            state = night.state
            if not state.visitor_turns:
                continue
            night.views = {viewer: GAME.view(state, viewer) for viewer in night.witnesses}
            self._run("move", seed, night, before, happenings)
            for viewer, witness in night.witnesses.items():
                if any(viewer in happening.observers for happening in happenings) or viewer not in last:
                    truth = state if witness.is_on_her_side(state) else night.open_eyed
                    self._run("view", seed, night.views[viewer], witness, truth)
            last = night.views
        self._run("end", seed, night, GAME.view(night.state, None).reveal)


@pytest.fixture(scope="module")
def findings():
    found = Findings()
    for seed in range(MOST_NIGHTS):
        if seed >= NIGHTS and not any(map(found.missing, CHECKS)):
            break
        found.watch(seed)
    print(f"{seed} nights")
    return found


@pytest.mark.parametrize("function", CHECKS, ids=lambda function: function.__name__)
def test_truth(findings, function):
    if fault := findings.faults.get(function):
        raise fault
    assert findings.missing(function) == set(), "These situations never came up."
