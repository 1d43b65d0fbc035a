"""What each phase offers to whom, and why not."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import assert_never

from hako_engine.game import Seat, Wait
from hako_engine.hako_onna import actions, phases
from hako_engine.hako_onna.actions import Action
from hako_engine.hako_onna.names import MAIN_ITEMS, Item, Power, Reason
from hako_engine.hako_onna.rules import (
    death,
    flipping,
    free_actions,
    her_turn,
    hiding,
    interrupts,
    items,
    main_actions,
    noise,
    peeking,
    powers,
    questions,
    setup,
    talk,
    traps,
    windows,
)
from hako_engine.hako_onna.state import State

_NO_REASONS: Mapping[str, Reason] = {}


def wait(state: State) -> Wait:
    """From public facts only."""
    if state.curtain:
        side = (state.ghost, *(seat for seat, v in state.visitors.items() if v.fate == "hakobito"))
        return Wait(state.prompts, tuple(sorted(side)), talk.HER_SIDE)
    if window := state.window:
        return Wait(state.prompts, tuple(seat for seat in window.asked if seat not in window.answered))
    match state.phase:
        case phases.Over():
            return Wait(state.prompts, ())
        case phases.Building(seat) | phases.Drafting(seat) | phases.Dying(seat):
            return Wait(state.prompts, (seat,))
        case phases.Question() | phases.Robbing() | phases.HerScream() | phases.HerSetting():
            return Wait(state.prompts, (state.ghost,))
        case _:
            return Wait(state.prompts, (state.turn.seat,))


def _is_prompted(state: State, seat: Seat) -> bool:
    if state.curtain:
        return seat in state.her.movers if state.her.step == "move" else seat == state.ghost
    return windows.is_asked(state, seat) if state.window else seat in wait(state).seats


def legal(state: State, seat: Seat) -> list[Action]:
    return list(_phase_offers(state, seat)) if _is_prompted(state, seat) else []


def _phase_offers(state: State, seat: Seat) -> Iterable[Action]:
    match phase := state.phase:
        case phases.Flipping():
            return flipping.offers(state)
        case phases.Acting():
            return (
                *main_actions.offers(state),
                *main_actions.steps(state),
                *free_actions.offers(state, seat),
            )
        case phases.Finishing():
            return (*free_actions.offers(state, seat), actions.EndTurn())
        case phases.Peeking():
            return setup.item_offers(state) if phase.prize else peeking.closing_offers(state, phase)
        case phases.InterruptWindow():
            return interrupts.offers(state)
        case phases.Robbing():
            return interrupts.uses(state, Power.I_WANT_THAT)
        case phases.NoiseWindow():
            return noise.offers(state, seat)
        case phases.Question():
            return questions.offers(state, phase)
        case phases.Dying():
            return death.heir_offers(state, seat)
        case phases.HerScream():
            return her_turn.scream_offers(state)
        case phases.HerSetting():
            return her_turn.setting_offers(state)
        case phases.HerSecretSteps() | phases.HerSetup():
            return _secret_offers(state, seat)
        case phases.Building():
            return phase.places
        case phases.Drafting():
            return setup.item_offers(state)
        case phases.Over():
            return ()
        case _:
            assert_never(phase)


def _secret_offers(state: State, seat: Seat) -> Iterable[Action]:
    match state.her.step:
        case "move":
            return hiding.offers(state, seat)
        case "use":
            return her_turn.using_offers(state)
        case "rearrange":
            return her_turn.rearranging_offers(state)
        case _:
            return setup.her_offers(state)


def controls(state: State, seat: Seat) -> list[Action]:
    if state.outcome:
        return []
    offered = _her_controls(state) if seat == state.ghost else []
    if state.curtain or not state.visitor_turns:
        return offered
    offered += windows.controls(state, seat)
    if state.is_alive(seat):
        offered += noise.controls(state, seat)
        if seat != state.turn.seat and isinstance(state.phase, phases.Acting | phases.Finishing):
            offered += free_actions.offers(state, seat)
        offered.append(actions.Concede(seat not in state.conceding))
    return offered


def _her_controls(state: State) -> list[Action]:
    return [actions.DrawSetup()] if isinstance(state.phase, phases.HerSetup) else list(traps.controls(state))


def obvious(state: State, seat: Seat) -> Action | None:
    """The only legal action, if playing it at once shows visitors nothing that they could not see.

    A quick answer with a power set would show that it is not False Answer, so that one is left to her.
    """
    must_be_true = isinstance(state.phase, phases.Question) and not state.any_power_set
    if not (must_be_true or state.curtain or isinstance(state.phase, phases.Building)):
        return None
    offered = legal(state, seat)
    return offered[0] if len(offered) == 1 else None


_HARMLESS = (
    actions.Pass(),
    actions.Wait(),
    actions.EndTurn(),
    actions.Decline(),
    actions.ClosePeek(),
    actions.Skip(),
    actions.Stay(),
)


def safe_default(state: State, seat: Seat, rng: Random) -> Action:
    """Do nothing where that is allowed, and tell the truth. A forced choice is drawn by lot."""
    if isinstance(state.phase, phases.Question):
        return actions.Answer(questions.true_reply(state, state.phase))
    offered = legal(state, seat)
    if harmless := [action for action in _HARMLESS if action in offered]:
        return harmless[0]
    plain: list[Action] = [a for a in offered if isinstance(a, actions.Flip | actions.Go | actions.Hide)]
    plain += [a for a in offered if isinstance(a, actions.Peek) and not a.goggles]
    plain += [a for a in offered if isinstance(a, actions.Bequeath) and a.to is not None]
    return rng.choice(plain or offered)


def reasons(state: State, seat: Seat) -> Mapping[str, Reason]:
    """Keyed by `pass`, `main` (a demand on it), `scream`, an item, a tile, `set_N` or `use_N`."""
    if state.outcome or not state.visitor_turns:
        return _NO_REASONS
    found = _her_reasons(state) if seat == state.ghost else _visitor_reasons(state, seat)
    return {name: reason for name, reason in found.items() if reason} if any(found.values()) else _NO_REASONS


def _her_reasons(state: State) -> dict[str, Reason | None]:
    found: dict[str, Reason | None] = {}
    if isinstance(state.phase, phases.HerScream):
        found["scream"] = her_turn.why_no_draw(state)
    if isinstance(state.phase, phases.HerSetting):
        found |= {f"set_{power:d}": powers.why_not_set(state, power) for power in state.her.hand}
    for power in powers.set_powers(state):
        found[f"use_{power:d}"] = powers.why_not_use(state, power)
    return found


def _visitor_reasons(state: State, seat: Seat) -> dict[str, Reason | None]:
    found: dict[str, Reason | None] = {}
    held = state.visitors[seat].items
    if state.cursed == seat:
        found["mary"] = "pinned"
    if "walkie_talkie" in held:
        found["walkie_talkie"] = free_actions.why_not_call(state)
    if seat == state.turn.seat:
        found |= _reasons_in_turn(state, held)
    return found


def _reasons_in_turn(state: State, held: tuple[Item, ...]) -> dict[str, Reason | None]:
    found: dict[str, Reason | None] = {}
    if isinstance(state.phase, phases.Flipping):
        found["pass"] = flipping.why_not_pass(state)
        if "sacred_drops" in held:
            found["sacred_drops"] = flipping.why_not_drops(state)
    if isinstance(state.phase, phases.Flipping | phases.Acting):
        found["main"] = demand = main_actions.demand(state)
        found |= {item: demand or items.why_not_use(state, item) for item in MAIN_ITEMS if item in held}
        if "charm" in state.active.tiles:
            found["charm"] = demand or (None if state.any_power_set else "no_power_set")
    return found
