"""Measures the swift short night against the boxed game: `python -m bench.nights`. See docs/bots.md."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean

from bench.balance import GAME, arguments_of, measure_all, publish
from bench.balance_report import (
    Match,
    Record,
    Results,
    balance,
    closest_rung,
    gains,
    ladder,
    margin,
    mean,
    rarest_route,
    share,
    verdicts,
    wins,
)
from bench.report import table
from hako_engine.hako_onna.bots import LEVELS
from hako_engine.hako_onna.names import Power

FLIP, DECISION, FIND, HER_TURN, SET_UP = 3, 15, 6, 30, 240
"""A person's pace, in seconds. The set-up includes the reveal."""

BOXED, SWIFT = Match(), Match(pace="swift")
SHORT = Match(night="short", pace="swift", items="dealt")
FIRST = Match(house="classic", items="dealt")
NIGHTS = {"Boxed": BOXED, "First night": FIRST, "Full, swift": SWIFT, "Short, swift": SHORT}
TABLES = {f"{players} players": SHORT._replace(players=players) for players in GAME.seats({"table": "big"})}
VISITORS = {level: SHORT._replace(visitors=level) for level in LEVELS}
GHOSTS = {level: SHORT._replace(ghost=level) for level in LEVELS}
MATCHES = tuple(dict.fromkeys(m for group in (TABLES, NIGHTS, VISITORS, GHOSTS) for m in group.values()))
POWERS = [power.name.lower() for power in Power if power != Power.TIME_OF_DESPAIR]


def count(record: Record, *names: str) -> int:
    return sum(record.uses.get(name, 0) for name in names)


def decisions(record: Record) -> int:
    """A turn that a noise cuts short has none."""
    return record.visitor_turns - count(record, "noise") + count(record, "extinguisher")


def planned_taps(record: Record) -> int:
    """One plays the step and the main action, with a safe flip. A risky flip is another."""
    return decisions(record) + count(record, "risky_flip")


def waiting(record: Record) -> int:
    return count(record, "window") * GAME.values.window_seconds


def minutes(record: Record) -> float:
    visitors = (
        FLIP * count(record, "risky_flip") + DECISION * decisions(record) + FIND * count(record, "find")
    )
    return (SET_UP + visitors + HER_TURN * record.her_turns + waiting(record)) / 60


def rate(records: Sequence[Record], of: Callable[[Record], int], per: Callable[[Record], int]) -> float:
    return sum(map(of, records)) / sum(map(per, records))


def per_turn(records: Sequence[Record], of: Callable[[Record], int]) -> float:
    return rate(records, of, lambda record: record.visitor_turns)


def powers_a_turn(records: Sequence[Record]) -> float:
    return rate(records, lambda record: count(record, *POWERS), lambda record: record.her_turns)


def all_taps(record: Record) -> int:
    return planned_taps(record) + count(record, "find", "finishing", "interrupted")


def length(results: Results, matches: Mapping[str, Match]) -> str:
    rows: dict[str, Callable[[Sequence[Record]], str]] = {
        "Games": lambda games: str(len(games)),
        "Visitor turns": lambda games: mean([game.visitor_turns for game in games]),
        "Her turns": lambda games: mean([game.her_turns for game in games]),
        "Taps a planned turn": lambda games: f"{per_turn(games, planned_taps):.2f}",
        "Taps a turn, in all": lambda games: f"{per_turn(games, all_taps):.2f}",
        "Seconds in windows": lambda games: mean(list(map(waiting, games))),
        "Minutes": lambda games: mean(list(map(minutes, games))),
        "Visitors win": lambda games: share(wins(games)),
        "Somebody dies": lambda games: share([game.first_death is not None for game in games]),
        "First death, visitor turn": lambda games: mean([g.first_death for g in games if g.first_death]),
        "Powers used a turn of hers": lambda games: f"{powers_a_turn(games):.2f}",
    }
    cells = ([name, *(figure(results[m]) for m in matches.values())] for name, figure in rows.items())
    return table(["", *matches], cells)


def targets(results: Results) -> Iterator[tuple[str, str, bool]]:
    short = results[SHORT]
    turns = fmean(game.visitor_turns for game in short)
    yield "A mean of 38 visitor turns or fewer", f"{turns:.1f}", turns <= 38
    brief = fmean(game.visitor_turns < 60 for game in short)
    yield "Nine games in ten under 60 turns", f"{brief:.1%}", brief >= 0.9
    for name, match in TABLES.items():
        won = fmean(wins(results[match]))
        yield f"Visitors win 40 to 60%, {name}", f"{won:.1%}", 0.4 <= won <= 0.6
    rarest = rarest_route(short)
    yield "Each route makes 10% or more of their wins", f"rarest {rarest:.1%}", rarest >= 0.1
    deadly = fmean(game.first_death is not None for game in short)
    yield "Somebody dies in 70% of games or more", f"{deadly:.1%}", deadly >= 0.7
    more = powers_a_turn(short) / max(powers_a_turn(results[match]) for match in (BOXED, SWIFT))
    yield "1.5 times the powers a turn of a full night, at either pace", f"{more:.2f}", more >= 1.5
    for side, rungs, sign in (("visitors", VISITORS, 1), ("ghost", GHOSTS, -1)):
        step = closest_rung(results, rungs, sign)
        yield (
            f"Every level of {side} beats the one below",
            f"closest {mean(step)}",
            fmean(step) > margin(step),
        )
    shift = gains(results, SWIFT, BOXED)
    yield "A full night, swift against timed: within 5 points", mean(shift), abs(fmean(shift)) <= 5
    lasts = fmean(map(minutes, short))
    yield "21 minutes or less", f"{lasts:.1f}", lasts <= 21
    waits = fmean(map(waiting, short))
    yield "Under 20 seconds in windows", f"{waits:.1f}", waits < 20
    taps = per_turn(short, planned_taps)
    yield "At most 2 taps for a planned turn", f"mean {taps:.2f}", taps <= 2


def report(results: Results) -> str:
    sections = {
        "Targets for the swift short night": [verdicts(targets(results))],
        "The nights, with 4 players": [length(results, NIGHTS)],
        "The swift short night at each table": [length(results, TABLES), balance(results, TABLES)],
        "Its levels": [
            ladder(results, "Visitors, against a `normal` ghost", VISITORS),
            ladder(results, "Ghost, against `normal` visitors", GHOSTS),
        ],
    }
    return "\n\n".join("\n\n".join([f"## {title}", *blocks]) for title, blocks in sections.items())


def main() -> None:
    arguments = arguments_of("python -m bench.nights", "Measures the swift short night.")
    results = measure_all(MATCHES, [*TABLES.values(), *NIGHTS.values()], arguments)
    figures = report(results)
    print(f"\n{figures}")
    if arguments.write:
        publish("nights", "The nights", figures)
    if not all(met for _, _, met in targets(results)):
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
