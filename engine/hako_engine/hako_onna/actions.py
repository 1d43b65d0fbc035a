"""Everything that a seat can do or remark. A field at its default is left out on the wire."""

from typing import Literal

from hako_engine.game import Seat
from hako_engine.hako_onna.asks import Response, Want
from hako_engine.hako_onna.names import (
    Code,
    Door,
    Floor,
    Item,
    MainItem,
    Power,
    Reply,
    Room,
    Shadow,
    Tagged,
    Tile,
    Weapon,
)


class Request(Tagged, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


# Set-up


class LayBoard(Request, frozen=True):
    floor: Floor
    x: int
    y: int
    turn: int


class PickItem(Request, frozen=True):
    item: Item


class ChooseCode(Request, frozen=True):
    code: Code


class ChooseWeakness(Request, frozen=True):
    weapon: Weapon


class KeepPower(Request, frozen=True):
    power: Power


class PlaceBones(Request, frozen=True):
    shadow: Shadow


class DrawSetup(Request, frozen=True):
    """Draws by lot all that is left of her set-up."""


# The sound cards


class Flip(Request, frozen=True):
    card: int


class Pass(Request, frozen=True):
    pass


class UseDrops(Request, frozen=True):
    pass


# Main actions


class Go(Request, frozen=True):
    room: Room


class Peek(Request, frozen=True):
    shadow: Shadow
    goggles: bool = False


class Wait(Request, frozen=True):
    pass


class UseItem(Request, frozen=True):
    item: MainItem
    room: Room | None = None
    """For the board and the doll."""
    slot: int | None = None
    """For the Smartphone, which without a slot looks at her hand."""


class Strike(Request, frozen=True):
    weapon: Weapon
    shadow: Shadow


class UseCharm(Request, frozen=True):
    slot: int


class Step(Request, frozen=True):
    """The short night's free move, ahead of the main action."""

    room: Room


# During a peek


class ClosePeek(Request, frozen=True):
    """With every field at its default, the tile is put back, or a diary's place refilled."""

    take: bool = False
    leave: Tile | None = None
    face_up: bool = False


class GuessCode(Request, frozen=True):
    code: Code


class Listen(Request, frozen=True):
    number: int


class ShowFind(Request, frozen=True):
    to: Seat


# Free actions


class Show(Request, frozen=True):
    tile: Tile
    to: Seat


class Give(Request, frozen=True):
    tile: Tile
    to: Seat


class Drop(Request, frozen=True):
    tile: Tile
    shadow: Shadow


class Call(Request, frozen=True):
    pass


class EndTurn(Request, frozen=True):
    pass


# Windows and questions


class Interrupt(Request, frozen=True):
    power: Power
    item: Item | None = None
    """The card that I Want That takes; without one, it takes a random tile."""


class Extinguish(Request, frozen=True):
    pass


class Decline(Request, frozen=True):
    pass


class Hold(Request, frozen=True):
    pass


class HoldNext(Request, frozen=True):
    on: bool


class Answer(Request, frozen=True):
    reply: Reply


# The swift pace


class LayTrap(Request, frozen=True):
    """A seat, a shadow or a room narrows what it waits for."""

    power: Power
    on: Literal["anything", "peek", "strike", "go"]
    seat: Seat | None = None
    shadow: Shadow | None = None
    room: Room | None = None


class LiftTrap(Request, frozen=True):
    power: Power


class StandingOrder(Request, frozen=True):
    """To use the extinguisher at the next noise."""

    on: bool


# Her turn


class Scream(Request, frozen=True):
    room: Room


class SetPower(Request, frozen=True):
    power: Power


class WithdrawPower(Request, frozen=True):
    slot: int


class UsePower(Request, frozen=True):
    power: Power
    door: Door | None = None


class Swap(Request, frozen=True):
    one: Shadow
    other: Shadow


class TurnDown(Request, frozen=True):
    shadow: Shadow


class Skip(Request, frozen=True):
    """Ends the present step of her turn."""


class Enter(Request, frozen=True):
    room: Room


class Hide(Request, frozen=True):
    shadow: Shadow


class Stay(Request, frozen=True):
    pass


# Death and the end


class Bequeath(Request, frozen=True):
    to: Seat | None = None


class Concede(Request, frozen=True):
    on: bool


MainAction = Go | Peek | Wait | UseItem | Strike | UseCharm

Action = (
    LayBoard | PickItem | ChooseCode | ChooseWeakness | KeepPower | PlaceBones | DrawSetup
    | Flip | Pass | UseDrops
    | MainAction | Step
    | ClosePeek | GuessCode | Listen | ShowFind
    | Show | Give | Drop | Call | EndTurn
    | Interrupt | Extinguish | Decline | Hold | HoldNext | Answer
    | LayTrap | LiftTrap | StandingOrder
    | Scream | SetPower | WithdrawPower | UsePower | Swap | TurnDown | Skip | Enter | Hide | Stay
    | Bequeath | Concede
)  # fmt: skip


# Remarks

Haunting = Literal["creak", "knock", "whisper"]


class Point(Request, frozen=True):
    place: Room | Shadow
    aside: bool = False
    """For her side's eyes only."""


class Claim(Request, frozen=True):
    """The tile is in `shadow`, or `held` by the speaker, or with neither has been seen. True or not."""

    tile: Tile
    shadow: Shadow | None = None
    held: bool = False


class Haunt(Request, frozen=True):
    sound: Haunting


class Plan(Request, frozen=True):
    """Where a ghost means to hide next. It binds nobody."""

    shadow: Shadow | None = None


class Foretell(Request, frozen=True):
    """Where one of her side expects the next peek."""

    shadow: Shadow


class ClaimPower(Request, frozen=True):
    """The power is set in `slot`, or without one is hers. True or not."""

    power: Power
    slot: int | None = None


class Ask(Request, frozen=True):
    """Of the seat `to`, or without one of all the speaker's side. `give` may name a tile."""

    want: Want
    to: Seat | None = None
    place: Room | Shadow | None = None
    tile: Tile | None = None


class Respond(Request, frozen=True):
    """To the open ask of the seat `to` that has this want and place."""

    to: Seat
    want: Want
    response: Response
    place: Room | Shadow | None = None


Remark = Point | Claim | Haunt | Plan | Foretell | ClaimPower | Ask | Respond
