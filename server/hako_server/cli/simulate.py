"""`hako simulate`."""

import json
import sys
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Annotated

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Column, Table
from typer import BadParameter, Option

from hako_engine.game import AnyGame, Options, OptionValue
from hako_engine.registry import GAMES
from hako_engine.simulate import UNFINISHED
from hako_server.cli.simulation import LEAD_SEAT, Ending, Simulation, Tally, interval
from hako_server.cli.values_file import read_values


def simulate(
    game: Annotated[str, Option(help=f"One of: {', '.join(GAMES)}.")] = next(iter(GAMES)),
    players: Annotated[int, Option(help="All seats, the ghost's too.")] = 4,
    games: Annotated[int, Option(min=1, help="How many games to play.")] = 1000,
    seed: Annotated[int, Option(help="The same seed gives the same output.")] = 0,
    bots: Annotated[
        str | None, Option(metavar="LEVEL", help="Every seat's level; by default the game's usual one.")
    ] = None,
    ghost: Annotated[str | None, Option(metavar="LEVEL", help="The level of the lead role.")] = None,
    visitors: Annotated[str | None, Option(metavar="LEVEL", help="The level of those against it.")] = None,
    option: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="A room option. May be repeated.")
    ] = None,
    jobs: Annotated[int | None, Option(min=1, help="Processes to use; by default one per core.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON instead of a table.")] = False,
    values: Annotated[
        Path | None, Option(metavar="FILE", help="A TOML file with the values that differ from the usual.")
    ] = None,
) -> None:
    """Play games between bots, with no server."""
    rules = GAMES[_one_of(GAMES, game, "--game")]
    options = dict(_option(rules, text) for text in option or ())
    _check_players(rules, players, options)
    levels = _levels(rules, players, bots, ghost, visitors)
    simulation = Simulation(game, levels, options, seed, read_values(rules, values) if values else {})
    if values and not simulation.values:
        print(f"{values} sets no values, so the usual ones are played.", file=sys.stderr)

    tally = _play(simulation, games, jobs)
    if as_json:
        means = {"means": tally.means} if tally.means else {}
        print(json.dumps({"games": games, "outcomes": _by_result(tally.endings), **means}))
    else:
        _print_table(simulation, games, tally.endings)
        for name, mean in tally.means.items():
            print(f"Mean {name.replace('_', ' ')}: {mean:.1f}")


def _one_of(choices: Collection[str], given: str, flag: str) -> str:
    if given not in choices:
        raise BadParameter(f"{given!r} is not one of {', '.join(choices)}.", param_hint=flag)
    return given


def _check_players(game: AnyGame, players: int, options: Options) -> None:
    seats = game.seats({**game.default_options(), **options})
    roomier = [
        f"--option {name}={_spelled(value)}"
        for name, value in game.bigger_table.items()
        if players in game.seats({**game.default_options(), name: value})
    ]
    if players not in seats and roomier:
        raise BadParameter(f"{players} players need {roomier[0]}.", param_hint=f"--players of {game.id}")
    _one_of([str(count) for count in seats], str(players), f"--players of {game.id}")


def _levels(
    game: AnyGame, players: int, bots: str | None, lead: str | None, others: str | None
) -> tuple[str, ...]:
    for flag, level in {"--bots": bots, "--ghost": lead, "--visitors": others}.items():
        if level is None:
            continue
        if flag != "--bots" and game.lead_role is None:
            raise BadParameter(f"everybody is on one side in {game.id}; use --bots.", param_hint=flag)
        _one_of(game.bot_levels, level, f"{flag} of {game.id}")
    usual = bots or game.default_bot_level
    return tuple((lead if seat == LEAD_SEAT else others) or usual for seat in range(players))


def _option(game: AnyGame, text: str) -> tuple[str, OptionValue]:
    name, equals, given = text.partition("=")
    if not equals:
        raise BadParameter(f"{text!r} is not written as NAME=VALUE.", param_hint="--option")
    _one_of(game.options, name, f"--option of {game.id}")
    values = {_spelled(value): value for value in game.options[name]}
    return name, values[_one_of(values, given, f"--option {name}")]


def _spelled(value: OptionValue) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _play(simulation: Simulation, games: int, jobs: int | None) -> Tally:
    tally = Tally()
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Playing", total=games)
        for batch in simulation.tallies(games, jobs):
            tally.add(batch)
            progress.advance(bar, batch.endings.total())
    return tally


def _by_result(endings: Counter[Ending]) -> dict[str, int]:
    """The commonest first."""
    counts = Counter(ending.result for ending in endings.elements())
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def _by_side(endings: Counter[Ending], lead_role: str) -> dict[str, int]:
    wins = Counter(ending.lead_won for ending in endings.elements() if ending.result != UNFINISHED)
    return {f"The {lead_role} wins": wins[True], "The others win": wins[False]}


def _print_table(simulation: Simulation, games: int, endings: Counter[Ending]) -> None:
    game = GAMES[simulation.game]
    seats = list(simulation.levels)
    if game.lead_role:
        seats[LEAD_SEAT] += f" ({game.lead_role})"
    options = {**game.default_options(), **simulation.options}

    table = Table("Result", *(Column(name, justify="right") for name in ("Games", "Share", "95% interval")))
    for section in (_by_result(endings), _by_side(endings, game.lead_role) if game.lead_role else {}):
        for name, count in section.items():
            low, high = interval(count, games)
            table.add_row(name, f"{count:,}", f"{count / games:.1%}", f"{low:.1%} to {high:.1%}")
        table.add_section()

    print(f"{games:,} {'game' if games == 1 else 'games'} of {game.id}, seed {simulation.seed}")
    print(f"Bots: {', '.join(seats)}")
    print(f"Options: {', '.join(f'{name}={_spelled(value)}' for name, value in options.items())}")
    for field in game.with_values(simulation.values).value_fields(options):
        if field.value != field.usual:
            print(f"Own value: {field.key} = {json.dumps(field.value)} (usually {json.dumps(field.usual)})")
    Console().print(table)
