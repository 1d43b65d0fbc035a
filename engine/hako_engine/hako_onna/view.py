"""What one viewer sees. Each part is built up from what that viewer may know, and has no room for more."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from hako_engine.game import Seat, SplitView, Viewer
from hako_engine.hako_onna.actions import Action, LayTrap
from hako_engine.hako_onna.ahead import Ahead, ahead, reach, threats
from hako_engine.hako_onna.asks import OpenAsk
from hako_engine.hako_onna.goals import Goal, Place, goals_of, true_place
from hako_engine.hako_onna.guide import Guide, guide
from hako_engine.hako_onna.house import House, LaidBoard, laid
from hako_engine.hako_onna.names import (
    CODES,
    DEADLY_ITEMS,
    NOT_IN_THE_CODE,
    ROUTES,
    WEAPONS,
    Code,
    Door,
    Item,
    Power,
    Reason,
    Reply,
    Room,
    Shadow,
    Tile,
    Weapon,
)
from hako_engine.hako_onna.notebook.notes import Mark, Notebook
from hako_engine.hako_onna.options import GameOptions
from hako_engine.hako_onna.phases import Building, Peeking, Phase, Question
from hako_engine.hako_onna.rules.building import placement
from hako_engine.hako_onna.rules.ending import RouteStatus, route_status
from hako_engine.hako_onna.rules.offers import obvious, reasons
from hako_engine.hako_onna.rules.powers import set_powers
from hako_engine.hako_onna.rules.questions import true_reply
from hako_engine.hako_onna.rules.setup import bare_shadow
from hako_engine.hako_onna.rules.talk import CLAIMABLE, Leave, RemarkKind, is_hushed, remarks_open
from hako_engine.hako_onna.sound_cards import SoundCards
from hako_engine.hako_onna.state import (
    Fate,
    Her,
    Mover,
    PublicClaim,
    SecretStep,
    State,
    Turn,
    Visitor,
    Window,
)
from hako_engine.hako_onna.story.telling import Beat, beats
from hako_engine.hako_onna.table import Table
from hako_engine.hako_onna.traces import Traces
from hako_engine.hako_onna.values import PowerValues, Values

Dial = Literal["in", "out", "maybe"]


class RulesView(Struct, frozen=True):
    options: GameOptions
    noise_at: int
    last_turn: int
    countdown: int
    hakobito_kill_at: int
    safe: Shadow
    telephone: Room
    powers: Mapping[Power, PowerValues]
    deadly_items: tuple[Item, ...]
    claimable: tuple[Tile, ...] = CLAIMABLE
    free_step: bool = False
    found_diaries: int = 0
    sound_cards: tuple[int, ...] = ()


class HouseView(Struct, frozen=True):
    boards: tuple[LaidBoard, ...]
    doors: tuple[Door, ...]
    stairs: tuple[Door, ...]
    previews: tuple[LaidBoard, ...]
    """While building: how the present board would lie at each of the phase's `places`."""
    traces: Traces = Traces()


class SoundView(Struct, frozen=True):
    cards: tuple[int | str, ...]
    """By position: a value, `down` or `removed`."""
    total: int
    chance: int
    """That the next flip is a noise, in percent."""


class VisitorView(Struct, frozen=True):
    seat: Seat
    fate: Fate
    room: Room | None
    items: tuple[Item, ...]
    tiles: int
    died_in: Room | None = None


class NotesView(Struct, frozen=True):
    marks: Mapping[Shadow, Mark]
    carrying: Mapping[Seat, tuple[Tile, ...]]
    codes: tuple[Code, ...]
    weaknesses: tuple[Weapon, ...]
    known_slots: Mapping[int, Power]
    lost: tuple[Tile, ...]
    whereabouts: Mapping[Seat, tuple[Shadow, ...]] | None
    """Where each ghost might be, if the room's option allows it."""
    numbers: Mapping[int, Dial] = {}
    """Whether each is in the code."""
    harmless: tuple[Weapon, ...] = ()
    ghosts: tuple[Shadow, ...] = ()
    """Where a ghost certainly is, whatever the option."""
    spoiled: bool = False
    """A fault has emptied these notes."""


class OwnView(Struct, frozen=True):
    """A living visitor's secrets."""

    tiles: tuple[Tile, ...]
    found: Tile | None
    """What their open peek shows."""
    standing_order: bool = False
    ahead: Ahead | None = None
    """From the first turn to the last."""


class HerSideView(Struct, frozen=True):
    code: Code
    weakness: Weapon | None
    hand: tuple[Power, ...]
    slots: tuple[Power | None, ...]
    loot_tile: Tile | None
    hidden: Mapping[Seat, Shadow]
    step: SecretStep | None
    offered: tuple[Power, ...]
    bare: Shadow | None
    """While she places the bones."""
    used: tuple[Power, ...]
    movers: Mapping[Seat, Mover]
    truth: Reply | None
    """The true answer to an open question."""
    plans: Mapping[Seat, Shadow]
    forecasts: Mapping[Seat, Shadow]
    foretold: Mapping[Seat, int]
    traps: tuple[LayTrap, ...] = ()
    reach: Mapping[Seat, tuple[Room, ...]] = {}
    """Where each ghost's present or next move can end."""
    threats: Mapping[Room, tuple[Seat, ...]] = {}
    """The living visitors who are in each room, or one open passage away."""


class Reveal(Struct, frozen=True):
    """8.4: when the game ends, everything is revealed to everybody."""

    code: Code
    weakness: Weapon | None
    tiles: Mapping[Shadow, Tile]
    hidden: Mapping[Seat, Shadow]
    held: Mapping[Seat, tuple[Tile, ...]]
    hand: tuple[Power, ...]
    slots: tuple[Power | None, ...]
    deck: tuple[Power, ...]
    gone: tuple[Power, ...]
    loot_tile: Tile | None
    routes: tuple[RouteStatus, ...]
    story: tuple[Beat, ...] = ()
    places: Mapping[Tile, Place] = {}
    """Of each tile that a route needs."""
    powers: tuple[Power, ...] = ()
    """All that were hers: set, in her hand, or lying before a visitor."""
    loot_item: Item | None = None
    cursed: Seat | None = None


class CommonView(Struct, frozen=True):
    """What is the same for every viewer."""

    ghost: Seat
    rules: RulesView
    house: HouseView
    phase: Phase
    turn: Turn
    window: Window | None
    sound: SoundView
    visitors: tuple[VisitorView, ...]
    spare_items: tuple[Item, ...]
    diaries: tuple[int, ...]
    blanks: int
    safe_open: bool
    her_turns: int
    sealed_turn: int
    ringing: bool
    cursed: Seat | None
    sharing: tuple[Seat, ...]
    loot_item: Item | None
    loot_tile: bool
    conceding: tuple[Seat, ...]
    claims: tuple[PublicClaim, ...]
    reveal: Reveal | None


class PersonalView(Struct, frozen=True):
    """What differs between viewers. The defaults are a spectator's."""

    seat: Viewer
    table: Table
    notes: NotesView
    hold_next: bool = False
    hushed: bool = False
    """Whether the viewer must keep silent."""
    reasons: Mapping[str, Reason] = {}
    """Why the viewer cannot do something that they might expect to, by its name."""
    own: OwnView | None = None
    her_side: HerSideView | None = None
    goals: tuple[Goal, ...] = ()
    remarks: Mapping[RemarkKind, Leave] = {}
    guide: Guide | None = None
    obvious: Action | None = None
    asks: tuple[OpenAsk, ...] = ()
    """The visitors' and, for her side, its own."""


class View(CommonView, frozen=True):
    """Followed by the fields of `PersonalView`, in their order: a struct can have only one base."""

    seat: Viewer
    table: Table
    notes: NotesView
    hold_next: bool
    hushed: bool
    reasons: Mapping[str, Reason]
    own: OwnView | None
    her_side: HerSideView | None
    goals: tuple[Goal, ...] = ()
    remarks: Mapping[RemarkKind, Leave] = {}
    guide: Guide | None = None
    obvious: Action | None = None
    asks: tuple[OpenAsk, ...] = ()


def view(state: State, viewer: Viewer) -> View:
    parts = split_view(state)
    return View(*astuple(parts.common), *astuple(parts.personal(viewer)))


def split_view(state: State) -> SplitView:
    return SplitView(_common(state), partial(_personal, state, state.curtain or state.table()))


class _Hints(Struct, frozen=True):
    """What a view works out to help a player. No rule reads it."""

    notes: NotesView
    goals: tuple[Goal, ...] = ()
    guide: Guide | None = None
    ahead: Ahead | None = None
    reach: Mapping[Seat, tuple[Room, ...]] = {}
    threats: Mapping[Room, tuple[Seat, ...]] = {}


_SPOILED = _Hints(
    NotesView(
        {}, {}, CODES, WEAPONS, {}, (), None, dict.fromkeys(NOT_IN_THE_CODE.values(), "maybe"), spoiled=True
    )
)


def _personal(state: State, table: Table, seat: Viewer) -> PersonalView:
    """`table` is the one that the public sees."""
    hers = state.on_her_side(seat)
    if hers and state.curtain:
        table = state.table()
    try:
        hints = _hints(state, table, seat, hers)
    except Exception:  # The game goes on without them, and the player is told.
        hints = _SPOILED
    if seat is None:
        return PersonalView(None, table, hints.notes, goals=hints.goals, asks=state.asks)
    return PersonalView(
        seat=seat,
        table=table,
        notes=hints.notes,
        hold_next=seat in state.hold_next,
        hushed=is_hushed(state, seat),
        reasons=reasons(state, seat),
        own=_own(state, seat, hints.ahead) if state.is_alive(seat) else None,
        her_side=_her_side(state, hints) if hers else None,
        goals=hints.goals,
        remarks=remarks_open(state, seat),
        guide=hints.guide,
        obvious=obvious(state, seat),
        asks=state.asks + state.her.asks if hers else state.asks,
    )


def _hints(state: State, table: Table, seat: Viewer, hers: bool) -> _Hints:
    notebook, call = state.notebooks[seat], state.memo.call
    notes = call(seat, _notes, notebook, table, state.hidden if hers else None, state.options.whereabouts)
    aims = goals_of(state, seat)
    if hers:
        near = call(None, threats, state.house, state.visitors, state.barrier)
        return _Hints(notes, aims, reach=reach(state), threats=near)
    if seat is None or not state.is_alive(seat):
        return _Hints(notes, aims)
    lesson = guide(notebook, seat, state.visitors[seat].room, table.barrier)
    plans = ahead(state, seat, table) if state.visitor_turns and not state.outcome else None
    return _Hints(notes, aims, lesson, plans)


def _common(state: State) -> CommonView:
    call, building = state.memo.call, state.phase if isinstance(state.phase, Building) else None
    return CommonView(
        ghost=state.ghost,
        rules=call(None, _rules, state.values, state.options),
        house=call(None, _house, state.values, state.house, building, state.traces),
        phase=state.phase,
        turn=state.turn,
        window=state.window,
        sound=_sound(state.sound, len(state.values.sound_cards), state.noise_at),
        visitors=call(None, _visitors, state.visitors),
        spare_items=state.spare_items,
        diaries=state.diaries,
        blanks=state.blanks,
        safe_open=state.safe_open,
        her_turns=state.her_turns,
        sealed_turn=state.sealed_turn,
        ringing=state.ringing,
        cursed=state.cursed,
        sharing=state.sharing,
        loot_item=state.her.loot_item,
        loot_tile=state.her.loot_tile is not None,
        conceding=state.conceding,
        claims=state.claims,
        reveal=_reveal(state) if state.outcome else None,
    )


def _visitors(visitors: Mapping[Seat, Visitor]) -> tuple[VisitorView, ...]:
    return tuple([_visitor(seat, visitor) for seat, visitor in visitors.items()])


def _visitor(seat: Seat, visitor: Visitor) -> VisitorView:
    room, died_in = (visitor.room, None) if visitor.fate == "alive" else (None, visitor.room)
    return VisitorView(seat, visitor.fate, room, visitor.items, len(visitor.tiles), died_in)


def _rules(values: Values, options: GameOptions) -> RulesView:
    return RulesView(
        options,
        values.noise_at[options.difficulty],
        values.last_turn,
        values.countdown,
        values.hakobito_kill_at,
        values.safe,
        values.telephone,
        values.powers,
        DEADLY_ITEMS,
        CLAIMABLE,
        values.free_step,
        values.found_diaries,
        values.sound_cards,
    )


def _house(values: Values, house: House, building: Building | None, traces: Traces) -> HouseView:
    previews: tuple[LaidBoard, ...] = ()
    if building:
        previews = tuple(laid(values, placement(building.boards[0], place)) for place in building.places)
    return HouseView(house.boards, house.doors, house.stairs, previews, traces)


@lru_cache(maxsize=2048)
def _sound(sound: SoundCards, count: int, noise_at: int) -> SoundView:
    cards: list[int | str] = ["down"] * count
    for position in sound.flipped:
        cards[position] = sound.values[position]
    for position in sound.removed:
        cards[position] = "removed"
    return SoundView(tuple(cards), sound.total, round(100 * sound.chance_of_noise(noise_at)))


@lru_cache(maxsize=1024)
def _dials(codes: tuple[Code, ...]) -> Mapping[int, Dial]:
    counts = {number: sum(number in code for code in codes) for number in NOT_IN_THE_CODE.values()}
    return {
        n: "out" if not count else "in" if count == len(codes) else "maybe" for n, count in counts.items()
    }


def _notes(
    notebook: Notebook, table: Table, hidden: Mapping[Seat, Shadow] | None, with_whereabouts: bool
) -> NotesView:
    """`hidden` is for her side alone."""
    ghosts = notebook.sure_ghosts(table) if hidden is None else set(hidden.values())
    whereabouts = None
    if with_whereabouts:
        whereabouts = {seat: tuple(sorted(shadows)) for seat, shadows in notebook.whereabouts.items()}
    return NotesView(
        notebook.marks,
        notebook.carrying,
        notebook.codes,
        notebook.weaknesses,
        notebook.known_slots,
        notebook.lost,
        whereabouts,
        _dials(notebook.codes),
        tuple([weapon for weapon in WEAPONS if weapon not in notebook.weaknesses]),
        tuple(sorted(ghosts)),
        notebook.spoiled,
    )


def _own(state: State, seat: Seat, plans: Ahead | None) -> OwnView:
    found = None
    if state.turn.seat == seat and isinstance(state.phase, Peeking):
        found = state.tiles.get(state.phase.shadow)
    return state.memo.call(
        seat, OwnView, state.visitors[seat].tiles, found, state.standing_order == seat, plans
    )


def _her_side(state: State, hints: _Hints) -> HerSideView:
    bare = bare_shadow(state) if state.her.step == "bones" else None
    truth = true_reply(state, state.phase) if isinstance(state.phase, Question) else None
    known = (state.her, state.hidden, bare, truth, hints.reach, hints.threats)
    return state.memo.call(None, _her_secrets, *known)


def _her_secrets(
    her: Her,
    hidden: Mapping[Seat, Shadow],
    bare: Shadow | None,
    truth: Reply | None,
    reaches: Mapping[Seat, tuple[Room, ...]],
    near: Mapping[Room, tuple[Seat, ...]],
) -> HerSideView:
    return HerSideView(
        code=her.code,
        weakness=her.weakness,
        hand=her.hand,
        slots=her.slots,
        loot_tile=her.loot_tile,
        hidden=hidden,
        step=her.step,
        offered=her.offered,
        bare=bare,
        used=her.used,
        movers=her.movers,
        truth=truth,
        plans=her.plans,
        forecasts=her.forecasts,
        foretold=her.foretold,
        traps=her.traps,
        reach=reaches,
        threats=near,
    )


def _reveal(state: State) -> Reveal:
    her, routes = state.her, tuple(route_status(state, route) for route in ROUTES)
    cursing = () if state.cursed is None else (Power.MY_MARY,)
    return Reveal(
        code=her.code,
        weakness=her.weakness,
        tiles=state.tiles,
        hidden=state.hidden,
        held={seat: visitor.tiles for seat, visitor in state.visitors.items()},
        hand=her.hand,
        slots=her.slots,
        deck=her.deck,
        gone=her.gone,
        loot_tile=her.loot_tile,
        routes=routes,
        story=beats(state.story),
        places={tile: true_place(state, tile) for route in routes for tile in route.needs},
        powers=(*set_powers(state), *her.hand, *cursing),
        loot_item=her.loot_item,
        cursed=state.cursed,
    )
