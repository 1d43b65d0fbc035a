"""What the table is waiting for. A phase is shown whole to everybody, so it holds public facts only."""

from typing import Literal

from hako_engine.game import Seat
from hako_engine.hako_onna.actions import LayBoard, MainAction, Step
from hako_engine.hako_onna.names import AskingItem, Cause, Power, Room, Shadow, Tagged


class Building(Tagged, frozen=True):
    seat: Seat
    boards: tuple[str, ...]
    """Still to be laid, the present one first."""
    places: tuple[LayBoard, ...]


class Drafting(Tagged, frozen=True):
    seat: Seat


class HerSetup(Tagged, frozen=True):
    pass


class Flipping(Tagged, frozen=True):
    flipped: int = 0
    drops: bool = False


class Acting(Tagged, frozen=True):
    """The flip was quiet, and the main action is still to come."""


class Peeking(Tagged, frozen=True):
    shadow: Shadow
    diary: bool = False
    """A diary has left the shadow."""
    prize: bool = False
    """The Infrared Goggles have earned an item card, which is picked first."""


class Finishing(Tagged, frozen=True):
    """The main action is over, and free actions remain."""


class Giving(Tagged, frozen=True):
    giver: Seat
    to: Seat


class Dropping(Tagged, frozen=True):
    shadow: Shadow


Intent = MainAction | Step | Giving | Dropping


class InterruptWindow(Tagged, frozen=True):
    intent: Intent | None
    """`None` once she has interrupted, and might use her other power too."""


class Robbing(Tagged, frozen=True):
    """A trap has shown I Want That, and she chooses what to take."""

    then: tuple[Power, ...] = ()
    """Shown with it, and still to take effect."""


class NoiseWindow(Tagged, frozen=True):
    behind_you: bool


class Question(Tagged, frozen=True):
    item: AskingItem
    room: Room | None


Afterwards = Literal["end_turn", "her_turn"] | Acting | Finishing


class Dying(Tagged, frozen=True):
    """The holder of the Memory Ring chooses an heir."""

    seat: Seat
    cause: Cause
    shadow: Shadow
    then: Afterwards


class HerScream(Tagged, frozen=True):
    pass


class HerSetting(Tagged, frozen=True):
    pass


class HerSecretSteps(Tagged, frozen=True):
    pass


class Over(Tagged, frozen=True):
    pass


HER_TURN = (HerScream, HerSetting, HerSecretSteps)

Phase = (
    Building | Drafting | HerSetup
    | Flipping | Acting | Peeking | Finishing | InterruptWindow | Robbing | NoiseWindow | Question | Dying
    | HerScream | HerSetting | HerSecretSteps
    | Over
)  # fmt: skip
