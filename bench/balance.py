"""Measures the bots and the game's balance: `python -m bench.balance`. See docs/bots.md."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Collection, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from hashlib import sha256
from pathlib import Path
from time import process_time

import msgspec
from msgspec.structs import replace

from bench.balance_bots import Timed, table
from bench.balance_report import MATCHES, TABLES, Match, Record, Results, chart, report, targets
from hako_engine.hako_onna.events import ending, items, powers, turns
from hako_engine.hako_onna.events.base import Event
from hako_engine.hako_onna.game import HakoOnna
from hako_engine.hako_onna.names import Power
from hako_engine.hako_onna.phases import Finishing, Peeking, Question
from hako_engine.hako_onna.state import State
from hako_engine.simulate import play

DOCS = Path(__file__).parent.parent / "docs"
ENGINE = DOCS.parent / "engine/hako_engine/hako_onna"
BATCH = 100
TIMED_GAMES = 10
GAME = HakoOnna()
COUNTED = {
    items.Struck: "weapon",
    items.Charmed: "charm",
    items.Extinguished: "extinguisher",
    ending.Bequeathed: "memory_ring",
    ending.Died: "death",
    powers.Screamed: "scream",
    powers.Interrupted: "interrupted",
    turns.Noise: "noise",
    turns.WindowOpened: "window",
}


def what_was_used(state: State, event: Event) -> str | None:
    match event:
        case powers.PowerUsed(_, power) | powers.PowerPlayed(_, power):
            return power.name.lower()
        case powers.PowerDrawn(Power.TIME_OF_DESPAIR):
            return "time_of_despair"
        case items.Lied() if isinstance(state.phase, Question):
            return "false_answer"
        case items.ItemUsed(_, item):
            return item
        case turns.CardFlipped():
            before = replace(state.sound, flipped=state.sound.flipped[:-1])
            return "risky_flip" if before.chance_of_noise(state.noise_at) else None
        case turns.Prompted(Peeking()):
            return "find"
        case turns.Prompted(Finishing()):
            return "finishing"
    return COUNTED.get(type(event))


def play_one(match: Match, number: int) -> Record:
    """Games of the same number and size start from the same luck, whoever plays."""
    uses: Counter[str] = Counter()
    deaths: list[int] = []

    def watch(state: State, event: Event) -> None:
        if used := what_was_used(state, event):
            uses[used] += 1
            if used == "death":
                deaths.append(state.visitor_turns)

    started = process_time()
    bots = table(match.ghost, match.visitors, match.players)
    played = play(GAME, bots, f"balance/{number}", options=match.options, volunteers=[0], watch=watch)
    length = played.state.visitor_turns, played.state.her_turns
    return Record(played.result, *length, min(deaths, default=None), dict(uses), process_time() - started)


def slowest_decision() -> float:
    """In CPU-seconds, over a few games in which every seat is `hard`."""
    bots: list[Timed] = []
    for number in range(TIMED_GAMES):
        seated = [Timed(GAME.bot("hard", seat)) for seat in range(max(GAME.players))]
        play(GAME, seated, f"timing/{number}", options={"expansion": number % 2 == 1})
        bots += seated
    return max(bot.slowest for bot in bots)


def fingerprint() -> str:
    """Of the code that plays, so that kept results are never mixed with those of other code."""
    files = [
        *sorted(ENGINE.rglob("*.py")),
        *ENGINE.rglob("*.toml"),
        Path(__file__).with_name("balance_bots.py"),
    ]
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def measure(match: Match, games: int, pool: Executor, keep: Path | None) -> list[Record]:
    file = keep and keep / f"{'-'.join(map(str, match))}.json"
    records = msgspec.json.decode(file.read_bytes(), type=list[Record]) if file and file.exists() else []
    while len(records) < games:
        numbers = range(len(records), min(games, len(records) + BATCH))
        records += pool.map(partial(play_one, match), numbers)
        if file:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(msgspec.json.encode(records))
    wins = sum(record.won for record in records[:games])
    print(f"{match}: visitors won {wins} of {games}", flush=True)
    return records[:games]


def measure_all(
    matches: Sequence[Match], tables: Collection[Match], arguments: argparse.Namespace
) -> Results:
    keep = arguments.keep and arguments.keep / fingerprint()

    def games(match: Match) -> int:
        if match.is_hard:
            return int(arguments.hard_games)
        return int(arguments.games if match in tables else arguments.other_games or arguments.games)

    with ProcessPoolExecutor(arguments.jobs) as pool:
        return {match: measure(match, games(match), pool, keep) for match in matches}


def publish(benchmark: str, title: str, figures: str) -> None:
    head = f"Written by `python -m bench.{benchmark} --write`. [The method](../docs/bots.md#figures)."
    Path(__file__).with_name(f"{benchmark}.md").write_text(f"# {title}\n\n{head}\n\n{figures}\n", "utf-8")


def at_least_two(text: str) -> int:
    if not text.isdecimal() or int(text) < 2:
        raise argparse.ArgumentTypeError("an interval needs two games or more")
    return int(text)


def arguments_of(command: str, description: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(command, description=description)
    parser.add_argument("--games", type=at_least_two, default=2000, help="for each figure (default: 2000)")
    parser.add_argument(
        "--hard-games", type=at_least_two, default=300, help="where hard plays (default: 300)"
    )
    parser.add_argument("--other-games", type=at_least_two, help="for the comparisons (default: --games)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="default: every core")
    parser.add_argument("--keep", type=Path, help="a folder for results, to resume from")
    parser.add_argument("--write", action="store_true", help="write the figures beside the benchmark")
    return parser.parse_args()


def main() -> None:
    arguments = arguments_of("python -m bench.balance", "Measures the bots and the balance.")
    results = measure_all(MATCHES, TABLES.values(), arguments)
    slowest = slowest_decision()
    figures = report(results, slowest)
    print(f"\n{figures}")
    if arguments.write:
        publish("balance", "The boxed game", figures)
        (DOCS / "images/balance.svg").write_text(chart(results), "utf-8")
    if not all(met for _, _, met in targets(results, slowest)):
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
