"""Every taste that a bot has. Worth is measured roughly as a change in the chance of winning."""

from msgspec import Struct


class Suspicion(Struct, frozen=True):
    """How visitors expect her side to move."""

    cunning: float = 0.75
    """The share of moves that head for the next peek; the rest are at random."""
    sharpness: float = 2.0
    """How strongly a cunning move prefers the better of two places."""
    mirrors: bool = False
    """Whether they go a step further, and work out where she thinks that they will not expect her."""
    settling: float = 0.03
    """The chance, each turn, that a ghost settles down to camp."""
    guarding: float = 0.3
    """Likewise, on a tile that visitors must come to: the shut safe, the exit or the bones."""
    settled_at_first: float = 0.1
    restlessness: float = 0.02
    """The chance, each turn, that a camping ghost moves again."""
    leap: float = 0.4
    """The chance that an emptied slot carried her further than next door."""
    lie: float = 0.15
    """How likely a false answer or scream is, beside a true one, while a power would allow it."""


class VisitorWeights(Struct, frozen=True):
    whim: float = 0.002
    """Options this close in worth are mixed, so that she cannot count on a choice."""
    suspicion: Suspicion = Suspicion()
    teamwork: bool = True
    """Whether the bot splits up, passes and hands tiles over."""

    death: float = 0.25
    route_tile: float = 0.15
    """Mary, the key or her weakness, which leave the game with a visitor who dies."""
    patience: float = 0.85
    """What is left of the fear of death after each of her turns in which nothing was found."""
    step: float = 0.75
    """What is left of a prize for each move that it takes to get there."""
    full_room: float = 0.2
    """How much a room's other prizes add to its best."""
    taken: float = 0.35
    """What is left of a search that a nearer visitor could make."""

    spare_weapon: float = 0.01
    last_weapon: float = 0.2
    """Her weakness, unspent."""
    hakobito: float = 0.12
    answer: float = 0.04
    """From the rods or the board, when it could as well be one thing as another."""
    glimpse: float = 0.012
    """Of a set power."""
    charm: float = 0.04
    idle_item: float = 0.002
    set_unseen: float = 0.3
    """The chance that a face-down power is a certain deadly one, once that is unlocked."""
    set_again: float = 0.8
    """Likewise, if she has used it before."""
    wariness: float = 0
    """How much those powers count in the choice of a room to stand in."""
    tempo: float = 0.25
    """The share of an action's worth that is lost by putting it off for a turn."""
    hand_over_at: float = 0.08
    """The risk of a peek from which a visitor first gives their tiles to a companion."""


class GhostWeights(Struct, frozen=True):
    whim: float = 0.005
    kill: float = 0.3
    second_guesses: bool = True
    """Whether she allows for visitors keeping away from where they expect her."""
    cover: float = 0.02
    """For lying on a tile that visitors need."""
    giveaway: float = 0.15
    """What is left of a hiding place where visitors will see that something has changed."""
    menace: float = 0.25
    """For sharing a room with a visitor while Behind You is ready, as a share of a kill."""
    company: float = 0.04
    """Likewise for any visitor, who may use a deadly item or be made to peek."""
    slain: float = 0.5
    power: float = 0.07
    """For a new power in her hand."""
    secrecy: float = 0.6
    """The share of her next ambush that a scream gives away."""
    spend: float = 0.02
    """What a power must gain her before she uses it up."""
    force_at: float = 0.3
    """The chance of a kill from which she demands a peek."""


NORMAL_VISITOR = VisitorWeights()
NORMAL_GHOST = GhostWeights()

EASY_VISITOR = VisitorWeights(whim=0.015, suspicion=Suspicion(cunning=0), teamwork=False, death=0.08)
"""A first game: bold, absent-minded, and unaware that she hunts."""
EASY_GHOST = GhostWeights(whim=0.12, secrecy=0, second_guesses=False)
"""Drifts towards visitors rather than stalks them, and screams whenever it might bring a power."""

HARD_VISITOR = VisitorWeights(
    suspicion=Suspicion(mirrors=True, cunning=0.9, leap=0.7, settling=0.01), wariness=1, death=0.2
)
HARD_GHOST = GhostWeights(whim=0.002)
