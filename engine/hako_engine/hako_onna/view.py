"""What one viewer sees. Each part is built up from what that viewer may know, and has no room for more."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from hako_engine.game import Seat, Viewer
from hako_engine.hako_onna.house import LaidBoard, laid
from hako_engine.hako_onna.names import (
    DEADLY_ITEMS,
    ROUTES,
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
from hako_engine.hako_onna.rules.offers import reasons
from hako_engine.hako_onna.rules.questions import true_reply
from hako_engine.hako_onna.rules.setup import bare_shadow
from hako_engine.hako_onna.rules.talk import is_hushed
from hako_engine.hako_onna.state import Fate, Mover, PublicClaim, SecretStep, State, Turn, Window
from hako_engine.hako_onna.table import Table
from hako_engine.hako_onna.values import PowerValues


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


class HouseView(Struct, frozen=True):
    boards: tuple[LaidBoard, ...]
    doors: tuple[Door, ...]
    stairs: tuple[Door, ...]
    previews: tuple[LaidBoard, ...]
    """While building: how the present board would lie at each of the phase's `places`."""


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


class NotesView(Struct, frozen=True):
    marks: Mapping[Shadow, Mark]
    carrying: Mapping[Seat, tuple[Tile, ...]]
    codes: tuple[Code, ...]
    weaknesses: tuple[Weapon, ...]
    known_slots: Mapping[int, Power]
    lost: tuple[Tile, ...]
    whereabouts: Mapping[Seat, tuple[Shadow, ...]] | None
    """Where each ghost might be, if the room's option allows it."""


class OwnView(Struct, frozen=True):
    """A living visitor's secrets."""

    tiles: tuple[Tile, ...]
    found: Tile | None
    """What their open peek shows."""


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


class View(Struct, frozen=True):
    seat: Viewer
    ghost: Seat
    rules: RulesView
    house: HouseView
    table: Table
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
    notes: NotesView
    hold_next: bool
    hushed: bool
    """Whether the viewer must keep silent."""
    reasons: Mapping[str, Reason]
    """Why the viewer cannot do something that they might expect to, by its name."""
    own: OwnView | None
    her_side: HerSideView | None
    reveal: Reveal | None


class Viewing:
    """A seat's view is the public one and more. Each move shows one state to every seat, so the public
    view of the last state is kept."""

    def __init__(self) -> None:
        self._last: tuple[State, View] | None = None

    def __call__(self, state: State, viewer: Viewer) -> View:
        last = self._last
        if last is None or last[0] is not state:
            last = self._last = (state, _public_view(state))
        return last[1] if viewer is None else _seat_view(state, viewer, last[1])


def _seat_view(state: State, seat: Seat, public: View) -> View:
    on_her_side = state.on_her_side(seat)
    return replace(
        public,
        seat=seat,
        table=state.table() if on_her_side and state.curtain else public.table,
        notes=_notes(_notebook(state, seat), state.options.whereabouts),
        hold_next=seat in state.hold_next,
        hushed=is_hushed(state, seat),
        reasons=reasons(state, seat),
        own=_own(state, seat) if state.is_alive(seat) else None,
        her_side=_her_side(state) if on_her_side else None,
    )


def _public_view(state: State) -> View:
    return View(
        seat=None,
        ghost=state.ghost,
        rules=_rules(state),
        house=_house(state),
        table=state.curtain or state.table(),
        phase=state.phase,
        turn=state.turn,
        window=state.window,
        sound=_sound(state),
        visitors=tuple(
            VisitorView(seat, v.fate, v.room if v.fate == "alive" else None, v.items, len(v.tiles))
            for seat, v in state.visitors.items()
        ),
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
        notes=_notes(state.notebooks[None], state.options.whereabouts),
        hold_next=False,
        hushed=False,
        reasons={},
        own=None,
        her_side=None,
        reveal=_reveal(state) if state.outcome else None,
    )


def _rules(state: State) -> RulesView:
    values = state.values
    return RulesView(
        state.options,
        state.noise_at,
        values.last_turn,
        values.countdown,
        values.hakobito_kill_at,
        values.safe,
        values.telephone,
        values.powers,
        DEADLY_ITEMS,
    )


def _house(state: State) -> HouseView:
    previews: tuple[LaidBoard, ...] = ()
    if isinstance(phase := state.phase, Building):
        previews = tuple(laid(state.values, placement(phase.boards[0], place)) for place in phase.places)
    return HouseView(state.house.boards, state.house.doors, state.house.stairs, previews)


def _sound(state: State) -> SoundView:
    sound = state.sound
    cards: list[int | str] = ["down"] * len(state.values.sound_cards)
    for position in sound.flipped:
        cards[position] = sound.values[position]
    for position in sound.removed:
        cards[position] = "removed"
    return SoundView(tuple(cards), sound.total, round(100 * sound.chance_of_noise(state.noise_at)))


def _notebook(state: State, seat: Seat) -> Notebook:
    """A Hakobito reads hers, and still remembers what they saw while alive."""
    own, hers = state.notebooks[seat], state.notebooks[state.ghost]
    return replace(hers, marks={**own.marks, **hers.marks}) if state.on_her_side(seat) else own


def _notes(notebook: Notebook, with_whereabouts: bool) -> NotesView:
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
    )


def _own(state: State, seat: Seat) -> OwnView:
    found = None
    if isinstance(state.phase, Peeking) and state.turn.seat == seat:
        found = state.tiles.get(state.phase.shadow)
    return OwnView(state.visitors[seat].tiles, found)


def _her_side(state: State) -> HerSideView:
    her = state.her
    return HerSideView(
        code=her.code,
        weakness=her.weakness,
        hand=her.hand,
        slots=her.slots,
        loot_tile=her.loot_tile,
        hidden=state.hidden,
        step=her.step,
        offered=her.offered,
        bare=bare_shadow(state) if her.step == "bones" else None,
        used=her.used,
        movers=her.movers,
        truth=true_reply(state, state.phase) if isinstance(state.phase, Question) else None,
        plans=her.plans,
        forecasts=her.forecasts,
        foretold=her.foretold,
    )


def _reveal(state: State) -> Reveal:
    her = state.her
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
        routes=tuple(route_status(state, route) for route in ROUTES),
    )
