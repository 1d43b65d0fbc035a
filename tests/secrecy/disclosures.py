"""The written list of rules by which a viewer may learn a secret.

It reads the true state, and a few true events for what was drawn by lot. It never calls `view`, `legal`,
`observe` or any function in `rules`: a leak in one of those must not excuse itself.
"""

from hako_engine.hako_onna import actions as a
from hako_engine.hako_onna import phases
from hako_engine.hako_onna.events.her_turn import RoomSeen
from hako_engine.hako_onna.events.items import PowerSpied
from hako_engine.hako_onna.events.powers import RobbedOf
from hako_engine.hako_onna.events.setup import BonesPlaced
from hako_engine.hako_onna.names import DEADLY_ITEMS, DIARIES, Power, room_of

CURTAINED = (phases.HerSetup, phases.HerSecretSteps)


def telling_rule(first, second, viewer):
    """The rule by which two twins' moves may look different to the viewer, if there is one.

    A move is `(before, seat, action, events, after)`; an `action` of `None` is a window that runs out.
    """
    for before, *_, after in (first, second):
        if after.outcome:
            return "8.4: the end reveals everything"
        if knows_her_secrets(after, viewer) and not knows_her_secrets(before, viewer):
            return "7.3: a new Hakobito learns what she knows"
    ones, others = _disclosed(*first, viewer), _disclosed(*second, viewer)
    return next((fact[0] for fact in (*ones, *others) if fact not in ones or fact not in others), None)


def _disclosed(before, seat, action, events, after, viewer):
    """Each fact is tied to the move that discloses it: the same fact at another moment is a leak."""
    return [
        *_by_opening_eyes(before, after),
        *_by_action(before, seat, action, events, viewer),
        *_by_traps(before, seat, action, events, viewer),
        *(_by_her_action(before, seat, action, events) if knows_her_secrets(before, viewer) else ()),
        *_by_main_action(before, _main_action_carried_out(before, seat, action), events, viewer),
        *_by_death(before, after),
    ]


def knows_her_secrets(state, viewer):
    if viewer is None or viewer == state.ghost:
        return viewer is not None
    return state.visitors[viewer].fate != "alive" and viewer not in state.sharing


def _stack(state, shadow):
    return [ghost for ghost, place in state.hidden.items() if place == shadow]


def _room(state, room, lifting=None):
    """A covered tile cannot be seen."""
    return [_stack(state, s) in ([], [lifting]) and state.tiles.get(s) for s in state.house.shadows[room]]


def _look(state, shadow):
    if height := len(_stack(state, shadow)):
        return height
    return state.tiles[shadow] if shadow in state.face_up else int(shadow in state.tiles)


def table_top(state):
    looks = [_look(state, shadow) for shadow in state.house.all_shadows()]
    return looks, state.barrier, [power is not None for power in state.her.slots], len(state.her.hand)


def _by_opening_eyes(before, after):
    if isinstance(before.phase, CURTAINED) and not isinstance(after.phase, CURTAINED):
        yield "7: afterwards visitors see what would show on a table", table_top(after)


def _draws(state):
    deck = state.her.deck
    return deck[: 3 if deck[0] == Power.TIME_OF_DESPAIR else 1]


def _by_action(state, seat, action, events, viewer):
    match action:
        case a.Flip(card):
            yield "4.1: a flipped card is face up", state.sound.values[card]
            if (
                state.sound.total + state.sound.values[card]
                >= state.values.noise_at[state.options.difficulty]
            ):
                yield "4.4: power 5 is shown if it fires", _behind_you(state)
                yield "10.1: a standing order acts at the next noise", state.standing_order
        case a.GuessCode(code):
            yield "5: a guess is right or wrong", code == state.her.code
        case a.Listen(number):
            yield from _deadly(state, seat)
            yield "6: the Stethoscope", number in state.her.code
        case a.Call():
            yield from _deadly(state, seat)
        case a.ShowFind(to) if to == viewer:
            yield "5.2: a find is shown", state.tiles[state.phase.shadow]
        case a.Show(tile, to) | a.Give(tile, to) if to == viewer:
            yield "4.7: a tile is shown or given", tile
        case a.Bequeath(to) if to == viewer and to is not None:
            yield "9: the ring's heir gets the tiles", state.visitors[seat].tiles
        case a.Scream():
            first, *more = _draws(state)
            kept = len(more) if first == Power.TIME_OF_DESPAIR else int(first > 10 or first in state.diaries)
            yield "7: the size of her hand is public", kept
        case a.Interrupt(power) if isinstance(state.phase, phases.Robbing):
            for each in (power, *state.phase.then):
                yield from _by_interrupt(state, each, events, viewer)
        case a.Interrupt(power):
            yield "7.1: an interrupt is revealed", state.her.slots.index(power)
            yield from _by_interrupt(state, power, events, viewer)
        case a.Answer():
            yield from _by_answer(state)


def _by_interrupt(state, power, events, viewer):
    if power == Power.MY_MARY:
        yield "power 8: Mary is shown", [seat for seat, v in state.visitors.items() if "mary" in v.tiles]
    for taken in (e.tile for e in events if isinstance(e, RobbedOf) and power == Power.I_WANT_THAT):
        yield "power 8: its card returns", state.cursed == state.turn.seat and taken == "mary"
        if viewer == state.turn.seat or knows_her_secrets(state, viewer):
            yield "power 7: both see what changes hands", taken, state.her.loot_tile


def _springs(state, seat, action, trap):
    shadow = isinstance(action, {"peek": a.Peek, "strike": a.Strike}.get(trap.on, ())) and action.shadow
    room = isinstance(action, a.Go | a.Step) and action.room
    met = {"anything": trap.seat in (None, seat), "go": trap.room == room}
    hand = state.visitors[state.turn.seat]
    at_the_phone = any(state.visitors[other].room == state.values.telephone for other in state.living)
    usable = {Power.I_WANT_THAT: hand.items or hand.tiles, Power.THE_PHONE_RINGS: not at_the_phone}
    unlocked = len(state.diaries) >= state.values.powers[trap.power].lock
    return (
        met.get(trap.on, shadow and trap.shadow in (None, shadow))
        and unlocked
        and usable.get(trap.power, True)
    )


def _sprung(state, seat, action):
    """10.1: the slots whose traps this action springs."""
    declared = isinstance(action, a.MainAction | a.Step | a.Give | a.Drop) and not isinstance(
        action, a.UseCharm
    )
    if not declared or not isinstance(state.phase, phases.Acting) or state.turn.interrupted:
        return []
    return sorted(state.her.slots.index(t.power) for t in state.her.traps if _springs(state, seat, action, t))


def _by_traps(state, seat, action, events, viewer):
    for slot in _sprung(state, seat, action):
        yield "10.1: a trap that springs is shown", slot, state.her.slots[slot]
        yield from _by_interrupt(state, state.her.slots[slot], events, viewer)


def _by_answer(state):
    item, room, hers = state.phase.item, state.phase.room, room_of(state.hidden[state.ghost])
    if item == "doll":
        yield "9: the doll finds diaries", [DIARIES.get(tile) for tile in _room(state, room)]
    if Power.FALSE_ANSWER not in state.her.slots:
        truth = {"ouija_board": room == hers, "doll": room and "mary" in _room(state, room)}
        yield "6: without power 9 she answers truthfully", truth.get(item, state.house.floors[hers])


def _by_her_action(state, seat, action, events):
    match action:
        case a.DrawSetup():
            yield "3: she sees her set-up", [e for e in events if isinstance(e, BonesPlaced | RoomSeen)]
        case a.KeepPower():
            yield "3.6: she sees the bare shadow", set(state.house.all_shadows()) - set(state.tiles)
        case a.Scream():
            yield "7: she sees what she draws", _draws(state)
        case a.Enter(room):
            yield "7: a ghost sees the room that it enters", _room(state, room, lifting=seat)
        case a.UsePower(Power.MOVING_THINGS):
            yield "power 4: she sees her room", _room(state, room_of(state.hidden[seat]), lifting=seat)


def _deadly(state, seat):
    shadow = state.hidden[state.ghost]
    here = room_of(shadow) == state.visitors[seat].room
    yield "6: a deadly item kills in her room, and shows her shadow", here and (shadow, _stack(state, shadow))


def _behind_you(state):
    diaries = len(state.diaries)
    if Power.BEHIND_YOU not in state.her.slots or diaries < state.values.powers[Power.BEHIND_YOU].lock:
        return None
    killers = state.hidden if diaries >= state.values.hakobito_kill_at else [state.ghost]
    fires = any(room_of(state.hidden[ghost]) == state.visitors[state.turn.seat].room for ghost in killers)
    return state.her.slots.index(Power.BEHIND_YOU) if fires else None


def _main_action_carried_out(state, seat, action):
    """7.1 and 7.2: at once, or when the window that any set power opens is shut. Also whether it is new."""
    if isinstance(action, a.MainAction) and state.options.pace == "swift":
        return action, True, not _sprung(state, seat, action)
    if isinstance(action, a.MainAction):
        any_set = any(power is not None for power in state.her.slots)
        return action, True, not any_set or state.turn.interrupted
    if isinstance(state.phase, phases.InterruptWindow):
        declines_openly = action == a.Decline() and (state.options.pace == "untimed" or state.window.holders)
        return state.phase.intent, False, action is None or bool(declines_openly)
    return None, False, False


def _by_main_action(state, carried_out, events, viewer):
    action, declared_now, happens = carried_out
    seat = state.turn.seat
    if declared_now and isinstance(action, a.UseItem) and action.item in DEADLY_ITEMS:
        yield from _deadly(state, seat)
    if not happens:
        return
    match action:
        case a.Peek(shadow, goggles):
            if goggles:
                yield from _deadly(state, seat)
            ghosts, tile = _stack(state, shadow), state.tiles.get(shadow)
            yield "5: ghosts are shown to all", ghosts
            yield "5: a diary is shown to all", not ghosts and DIARIES.get(tile)
            if not ghosts and (viewer == seat or goggles):
                yield "5: the visitor sees what is there", tile
        case a.Strike(weapon, shadow):
            ghosts = _stack(state, shadow)
            yield "6.1: a struck shadow is shown to all", ghosts or state.tiles.get(shadow)
            yield "6.1: her weakness", state.ghost in ghosts and weapon == state.her.weakness
        case a.UseItem("smartphone") if viewer == seat or knows_her_secrets(state, viewer):
            yield "6: the Smartphone", [event.power for event in events if isinstance(event, PowerSpied)]
        case a.UseItem("doll", room) if knows_her_secrets(state, viewer):
            yield "9: the doll shows her a room", _room(state, room)


def _by_death(before, after):
    for seat, visitor in after.visitors.items():
        if visitor.fate != "alive" and before.visitors[seat].fate == "alive":
            shadow = after.hidden[seat]
            tiles = after.lost_tiles[len(before.lost_tiles) :]
            yield (
                "8.1: the dead's tiles and their killers are shown",
                seat,
                tiles,
                shadow,
                _stack(after, shadow),
            )
    if isinstance(before.phase, phases.NoiseWindow | phases.Flipping) and after.living != before.living:
        rooms = {before.visitors[seat].room for seat in set(before.living) - set(after.living)}
        shown = {ghost: shadow for ghost, shadow in before.hidden.items() if room_of(shadow) in rooms}
        yield "power 5: the shadows of the ghosts who kill are shown", shown
    if isinstance(after.phase, phases.Dying) and after.phase != before.phase:
        yield "9: the ring's holder has met a ghost", after.phase, _stack(after, after.phase.shadow)


def outwardly(state, seat, action, viewer):
    """As much of another seat's action as the viewer may know: twins choose actions that are alike in it."""
    if seat == viewer or (knows_her_secrets(state, viewer) and knows_her_secrets(state, seat)):
        return action
    match action:
        case a.Show(_, to) | a.Give(_, to):
            return type(action), to
        case a.Drop(_, shadow):
            return a.Drop, shadow
        case a.ClosePeek(take, leave, face_up):
            return a.ClosePeek, take, leave is not None, face_up
        case (
            a.SetPower() | a.ChooseCode() | a.ChooseWeakness() | a.KeepPower() | a.PlaceBones() | a.LayTrap()
        ):
            return type(action)
    return action
