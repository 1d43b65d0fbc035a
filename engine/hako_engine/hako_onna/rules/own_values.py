"""Which house values a room may have of its own, within which bounds, and how they replace ours."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from hako_engine.hako_onna.names import DIARIES
from hako_engine.hako_onna.values import Difficulty, Values
from hako_engine.own_values import OwnValues, ValueFault, ValueField

CARDS = 0, 9
"""One digit fits a card's face."""
NOISE_TOTALS = 1, 30
WINDOW_SECONDS = 1, 30
"""No longer than a held window."""
LOCKS = 0, len(DIARIES)
RANKS = "A", "B", "C"


def value_fields(own: Values, usual: Values) -> Iterator[ValueField]:
    cards = usual.sound_cards
    yield ValueField("sound_cards", ("values.sound_cards",), own.sound_cards, cards, *CARDS, len(cards))
    for level, total in usual.noise_at.items():
        labels = "values.noise_at", f"option.difficulty.{level}"
        yield ValueField(f"noise_at.{level}", labels, own.noise_at[level], total, *NOISE_TOTALS)
    yield ValueField(
        "window_seconds",
        ("values.window_seconds",),
        own.window_seconds,
        usual.window_seconds,
        *WINDOW_SECONDS,
    )
    for power, card in usual.powers.items():
        key, name, ours = f"powers.{power:d}", f"power.{power:d}", own.powers[power]
        yield ValueField(f"{key}.rank", (name, "values.rank"), ours.rank, card.rank, choices=RANKS)
        yield ValueField(f"{key}.lock", (name, "values.lock"), ours.lock, card.lock, *LOCKS)


def with_own(values: Values, own: OwnValues) -> Values:
    """They win over the short night's, whose other totals rise if one card alone would reach them."""
    cards = tuple(own.get("sound_cards", values.sound_cards))
    totals: Mapping[Difficulty, int] = own.get("noise_at", {})
    short = {level: max(total, max(cards) + 1) for level, total in values.short.noise_at.items()}
    powers = own.get("powers", {})
    return replace(
        values,
        sound_cards=cards,
        noise_at={**values.noise_at, **totals},
        short=replace(values.short, noise_at={**short, **totals}),
        window_seconds=own.get("window_seconds", values.window_seconds),
        powers={
            power: replace(card, **powers.get(f"{power:d}", {})) for power, card in values.powers.items()
        },
    )


def value_faults(values: Values, own: OwnValues) -> Iterator[ValueFault]:
    """What the bounds of single values cannot catch. Each fault names a key that was given."""
    values = with_own(values, own)
    if 0 not in values.sound_cards:
        yield ValueFault("sound_cards", "no_zero", "sound_cards needs a 0, the card that forbids passing.")
    card = max(values.sound_cards)
    for level, total in values.noise_at.items():
        if total <= card:
            yield ValueFault(
                f"noise_at.{level}" if level in own.get("noise_at", {}) else "sound_cards",
                "first_flip",
                f"noise_at.{level} is {total}, and must be above the highest of sound_cards, {card}, "
                "or the first flip alone could be a noise.",
                {"card": card, "total": total},
            )
