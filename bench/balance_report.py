"""Which matches the balance is judged by, and the tables and the chart made of their results."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from bench.balance_bots import CAMPERS
from bench.report import table
from hako_engine.game import Options
from hako_engine.hako_onna.bots import LEVELS
from hako_engine.hako_onna.names import BASE_ITEMS, EXPANSION_ITEMS, ROUTES, Power
from hako_engine.simulate import UNFINISHED
from hako_server.cli.simulation import interval

Z = NormalDist().inv_cdf(0.975)
RESULTS = (*ROUTES, "all_dead", "no_way_out", "too_late", UNFINISHED)
USABLE = tuple(
    dict.fromkeys(
        [
            *(power.name.lower() for power in Power),
            *BASE_ITEMS,
            "weapon",
            "charm",
            "extinguisher",
            *EXPANSION_ITEMS,
        ]
    )
)


class Match(NamedTuple):
    ghost: str = "normal"
    visitors: str = "normal"
    players: int = 4
    difficulty: str = "regular"
    expansion: bool = False
    night: str = "full"
    pace: str = "timed"
    house: str = "random"
    items: str = "draft"

    @property
    def options(self) -> Options:
        named = ("difficulty", "expansion", "night", "pace", "house", "items")
        return {name: getattr(self, name) for name in named} | {
            "table": "big" if self.players > 5 else "usual"
        }

    @property
    def is_hard(self) -> bool:
        return "hard" in (self.ghost, self.visitors)


class Record(NamedTuple):
    result: str
    visitor_turns: int
    her_turns: int
    first_death: int | None
    uses: dict[str, int]
    seconds: float

    @property
    def won(self) -> bool:
        """By the visitors."""
        return self.result in ROUTES


Results = Mapping[Match, Sequence[Record]]

USUAL, EXPANDED = Match(), Match(expansion=True)
VISITORS = {level: Match(visitors=level) for level in LEVELS}
GHOSTS = {level: Match(ghost=level) for level in LEVELS}
CAMPING = {name: Match(ghost=name) for name in CAMPERS}
TABLES = {
    "4 players": USUAL,
    "3 players": Match(players=3),
    "5 players": Match(players=5),
    "difficulty `hard`": Match(difficulty="hard"),
    "difficulty `nightmare`": Match(difficulty="nightmare"),
    "expansion": EXPANDED,
}
MATCHES = tuple(dict.fromkeys(m for group in (TABLES, CAMPING, VISITORS, GHOSTS) for m in group.values()))


def share(hits: Sequence[bool]) -> str:
    if not hits:
        return "none"
    low, high = interval(sum(hits), len(hits))
    return f"{fmean(hits):.1%} ({100 * low:.1f} to {100 * high:.1f})"


def margin(values: Sequence[float]) -> float:
    return Z * stdev(values) / sqrt(len(values))


def mean(values: Sequence[float], digits: int = 1) -> str:
    if len(values) < 2:
        return "too few"
    return f"{fmean(values):.{digits}f} ± {margin(values):.{digits}f}"


def wins(records: Sequence[Record]) -> list[bool]:
    return [record.won for record in records]


def gains(results: Results, match: Match, over: Match) -> list[float]:
    """In points, seed by seed, on the seeds that both have played."""
    return [100 * (one.won - other.won) for one, other in zip(results[match], results[over], strict=False)]


def ladder(results: Results, side: str, rungs: Mapping[str, Match]) -> str:
    below = {upper: lower for lower, upper in pairwise(rungs.values())}
    rows = (
        [
            f"`{level}`",
            str(len(results[match])),
            share(wins(results[match])),
            mean(gains(results, match, below[match])) if match in below else "",
        ]
        for level, match in rungs.items()
    )
    return table([side, "Games", "Visitors win", "Points against the row above"], rows)


def camping(results: Results) -> str:
    rows = (
        [
            name,
            str(len(results[match])),
            share(wins(results[match])),
            mean(gains(results, match, USUAL)),
            share([record.result == "slain" for record in results[match]]),
        ]
        for name, match in CAMPING.items()
    )
    return table(["Ghost", "Games", "Visitors win", "Points against `normal`", "She is slain"], rows)


def balance(results: Results, tables: Mapping[str, Match]) -> str:
    rows = (
        [
            name,
            str(len(results[match])),
            share(wins(results[match])),
            *(share(_by(results[match], route)) for route in ROUTES),
        ]
        for name, match in tables.items()
    )
    return table(["", "Games", "Visitors win", *(f"Of those, `{route}`" for route in ROUTES)], rows)


def _by(records: Sequence[Record], route: str) -> list[bool]:
    return [record.result == route for record in records if record.won]


def rarest_route(records: Sequence[Record]) -> float:
    return min(fmean(_by(records, route) or [False]) for route in ROUTES)


def closest_rung(results: Results, rungs: Mapping[str, Match], sign: int) -> list[float]:
    """The gains of the level that is least surely better than the one below. For her side, `sign` is -1."""
    steps = ([sign * g for g in gains(results, upper, lower)] for lower, upper in pairwise(rungs.values()))
    return min(steps, key=lambda points: fmean(points) - margin(points))


def verdicts(aims: Iterable[tuple[str, str, bool]]) -> str:
    rows = ([aim, figure, "met" if met else "**missed**"] for aim, figure, met in aims)
    return table(["Target", "Measured", ""], rows)


def endings(results: Results) -> str:
    hers = RESULTS[len(ROUTES) :]
    rows = (
        [name, *(share([record.result == result for record in results[match]]) for result in hers)]
        for name, match in TABLES.items()
    )
    return table(["", *(f"`{result}`" for result in hers)], rows)


def pace(results: Results) -> str:
    rows = (
        [
            name,
            mean([record.visitor_turns for record in results[match]]),
            mean([record.her_turns for record in results[match]]),
            share([record.first_death is not None for record in results[match]]),
            mean([record.first_death for record in results[match] if record.first_death is not None]),
        ]
        for name, match in TABLES.items()
    )
    return table(["", "Visitor turns", "Her turns", "Somebody dies", "First death, visitor turn"], rows)


def uses(results: Results) -> str:
    rows = (
        [f"`{thing}`", *(mean([r.uses.get(thing, 0) for r in results[m]], 3) for m in (USUAL, EXPANDED))]
        for thing in ("scream", "death", *USABLE)
    )
    return table(["Times a game", "4 players", "With the expansion"], rows)


def targets(results: Results, slowest: float) -> Iterator[tuple[str, str, bool]]:
    def gain(match: Match, over: Match) -> float:
        return fmean(gains(results, match, over))

    for side, rungs, sign, least in (("visitors", VISITORS, 1, 30), ("ghost", GHOSTS, -1, 15)):
        step = closest_rung(results, rungs, sign)
        aim = f"Every level of {side} beats the one below, beyond the interval"
        yield aim, f"closest {mean(step)} points", fmean(step) > margin(step)
        lead = sign * gain(USUAL, rungs["random"])
        yield f"`normal` {side}: {least} points or more above `random`", f"{lead:.1f}", lead >= least
    rate = fmean(wins(results[USUAL]))
    yield "Visitors win 35 to 65%", f"{rate:.1%}", 0.35 <= rate <= 0.65
    rarest = rarest_route(results[USUAL])
    yield "Each route makes 10% or more of their wins", f"rarest {rarest:.1%}", rarest >= 0.1
    records = [record for each in results.values() for record in each]
    stuck = sum(record.result == UNFINISHED for record in records)
    yield "No game is `unfinished`", f"{stuck} of {len(records):,}", not stuck
    cost = min(gain(match, USUAL) for match in CAMPING.values())
    yield "Camping costs her 5 points or more", f"least {cost:.1f}", cost >= 5
    speed = 1 / fmean(record.seconds for record in results[USUAL])
    yield "`normal` plays 10 games or more a CPU-second", f"{speed:.1f}", speed >= 10
    unused = set(USABLE).difference(*(record.uses for match in TABLES.values() for record in results[match]))
    yield "Every power and item is used", ", ".join(sorted(unused)) or "all", not unused
    yield "`hard` decides within 300 ms of CPU", f"slowest {1000 * slowest:.0f} ms", slowest <= 0.3
    minutes = sum(record.seconds for match in results if match.is_hard for record in results[match]) / 60
    yield "The `hard` matches take under an hour", f"{minutes:.0f} CPU-minutes", minutes < 60


def report(results: Results, slowest: float) -> str:
    sections = {
        "Targets": [verdicts(targets(results, slowest))],
        "Levels": [
            ladder(results, "Visitors, against a `normal` ghost", VISITORS),
            ladder(results, "Ghost, against `normal` visitors", GHOSTS),
        ],
        "Balance, `normal` against `normal`": [balance(results, TABLES), endings(results)],
        "Camping": [camping(results)],
        "Pace": [pace(results), uses(results)],
    }
    return "\n\n".join("\n\n".join([f"## {title}", *blocks]) for title, blocks in sections.items())


def chart(results: Results) -> str:
    """A bar for each match, with its 95% interval."""
    title, left, full, row = "How often the visitors win", 190, 440, 22
    groups = {
        "Visitors, against a normal ghost": VISITORS,
        "Ghost, against normal visitors": GHOSTS | CAMPING,
        "Normal against normal": TABLES,
    }
    parts, y = [], 30
    for heading, matches in groups.items():
        y += row + 10
        parts.append(f'<text x="16" y="{y}" font-weight="bold">{heading}</text>')
        for name, match in matches.items():
            y += row
            won = wins(results[match])
            low, high = (left + full * end for end in interval(sum(won), len(won)))
            bar, colour = full * fmean(won), "#b3331f" if match == USUAL else "#9aa0ad"
            parts += [
                f'<text x="{left - 10}" y="{y}" text-anchor="end">{name.replace("`", "")}</text>',
                f'<rect x="{left}" y="{y - 13}" width="{full}" height="16" fill="#f1f1f4"/>',
                f'<rect x="{left}" y="{y - 13}" width="{bar:.0f}" height="16" fill="{colour}"/>',
                f'<path d="M{low:.0f} {y - 9}v8m0-4H{high:.0f}m0-4v8" stroke="#000" fill="none"/>',
                f'<text x="{left + full + 56}" y="{y}" text-anchor="end">{fmean(won):.1%}</text>',
            ]
    head = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 704 {y + row}" role="img" '
        f'font-family="sans-serif" font-size="14"><title>{title}</title>',
        f'<rect width="704" height="{y + row}" rx="8" fill="#fff"/>',
        f'<text x="16" y="30" font-size="17" font-weight="bold">{title}, with 95% intervals</text>',
    ]
    return "\n".join([*head, *parts, "</svg>\n"])
