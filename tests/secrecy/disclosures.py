"""The written list of rules by which a viewer may learn a secret.

It reads the true state, and a few true events for what was drawn by lot. It never calls `view`, `legal`,
`observe` or any function in `rules`: a leak in one of those must not excuse itself.
"""

from hako_engine.hako_onna import actions as a
from hako_engine.hako_onna import phases
from hako_engine.hako_onna.events.items import PowerSpied
from hako_engine.hako_onna.names import DEADLY_ITEMS, DIARIES, Power, room_of

CURTAINED = (phases.HerSetup, phases.HerSecretSteps)


def disclosed(before, seat, action, events, after, viewer):
    """What this move lets the viewer know, by rule. An `action` of `None` is a window that runs out."""
    return [
        *_on_the_table(after, viewer),
        *_by_action(before, seat, action, after, viewer),
        *_by_main_action(before, _main_action_carried_out(before, action), events, viewer),
        *_by_death(before, after),
    ]


def knows_her_secrets(state, viewer):
    if viewer is None or viewer == state.ghost:
        return viewer is not None
    return state.visitors[viewer].fate != "alive" and viewer != state.sharing


def _stack(state, shadow):
    return [ghost for ghost, place in state.hidden.items() if place == shadow]


def _room(state, room, lifting=None):
    """A covered tile cannot be seen."""
    return [state.tiles.get(s) for s in state.house.shadows[room] if _stack(state, s) in ([], [lifting])]


def _look(state, shadow):
    if height := len(_stack(state, shadow)):
        return height
    return state.tiles[shadow] if shadow in state.face_up else int(shadow in state.tiles)


def _on_the_table(state, viewer):
    her = state.her
    yield "8.3: that the game goes on is public", state.outcome
    yield "5: found diaries are shown to all", state.diaries
    yield "7.2: a hold is public", state.window.holders if state.window else ()
    yield "power 8 lies face up", state.cursed
    if not isinstance(state.phase, CURTAINED) or knows_her_secrets(state, viewer):
        looks = [_look(state, shadow) for shadow in state.house.all_shadows()]
        filled = [power is not None for power in her.slots]
        yield "7: what would show on a table", (looks, state.barrier, filled, len(her.hand), len(her.deck))
    if viewer in state.visitors:
        yield "2.3: a visitor knows their own tiles", state.visitors[viewer].tiles
    if knows_her_secrets(state, viewer):
        secrets = (her.code, her.weakness, her.offered, her.hand, her.slots, her.loot_tile, state.hidden)
        yield "7.3: her side knows her choices", secrets


def _by_action(state, seat, action, after, viewer):
    match action:
        case a.Flip(card):
            yield "4.1: a flipped card is face up", state.sound.values[card]
            if after.sound.total >= state.values.noise_at[state.options.difficulty]:
                yield "4.4: power 5 is shown if it fires", _behind_you(state)
        case a.GuessCode(code):
            yield "5: a guess is right or wrong", code == state.her.code
            yield "5: only the safe can be guessed at", state.phase.shadow
        case a.Listen(number):
            yield from _deadly(state, seat)
            yield "6: the Stethoscope", number in state.her.code
        case a.Call():
            yield from _deadly(state, seat)
        case a.ShowFind(to) if to == viewer:
            yield "5.2: a find is shown", state.tiles[state.phase.shadow]
        case a.Show(tile, to) if to == viewer:
            yield "4.7: a tile is shown", tile
        case a.Interrupt(power):
            yield "7.1: an interrupt is revealed", state.her.slots.index(power)
            if power == Power.I_WANT_THAT and viewer == state.turn.seat:
                yield "power 7: her old loot goes to the visitor", state.her.loot_tile
        case a.Answer() if state.phase.item == "doll":
            diaries = [DIARIES.get(state.tiles.get(s)) for s in state.house.shadows[state.phase.room]]
            yield "9: the doll finds diaries", [n if n in after.diaries else None for n in diaries]
    if knows_her_secrets(state, viewer):
        yield from _by_her_action(state, seat, action)


def _by_her_action(state, seat, action):
    match action:
        case a.KeepPower():
            yield "3.6: she sees the bare shadow", set(state.house.all_shadows()) - set(state.tiles)
        case a.Scream():
            deck = state.her.deck
            yield "7: she sees what she draws", deck[: 3 if deck[0] == Power.TIME_OF_DESPAIR else 1]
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


def _main_action_carried_out(state, action):
    """7.1 and 7.2: at once, or when the window that any set power opens is shut. Also whether it is new."""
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
        case a.SetPower() | a.ChooseCode() | a.ChooseWeakness() | a.KeepPower() | a.PlaceBones():
            return type(action)
    return action
