import json
import re

import pytest

from hako_engine.hako_onna.names import ROUTES
from hako_engine.registry import GAMES
from hako_engine.simulate import play
from hako_server.cli.simulation import interval
from tests.support.server import run_hako


def simulate(flags):
    run = run_hako("simulate", *flags.split())
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


def test_the_output_depends_on_the_seed_and_not_on_the_cores():
    flags = "--game huhuuh --players 3 --games 230 --bots steady --json"
    output = simulate(f"{flags} --seed 1 --jobs 1")
    assert output == simulate(f"{flags} --seed 1 --jobs 2") != simulate(f"{flags} --seed 2 --jobs 1")
    report = json.loads(output)
    assert list(report["outcomes"]) == ["home", "sunrise"]
    assert report["games"] == sum(report["outcomes"].values()) == 230


def test_the_table_names_the_set_up_and_gives_intervals():
    output = simulate("--game huhuuh --players 2 --games 1 --bots random --option pace=untimed")
    assert "Bots: random, random\nOptions: pace=untimed\n" in output
    assert "20.7% to 100.0%" in output


@pytest.mark.parametrize("game_id", [game.id for game in GAMES.values() if game.lead_role])
def test_the_lead_role_and_the_others_each_get_their_level(game_id):
    game = GAMES[game_id]
    level = game.default_bot_level
    output = simulate(f"--game {game_id} --players 3 --games 1 --ghost random --visitors {level}")
    assert f"Bots: random ({game.lead_role}), {level}, {level}\n" in output


def test_the_table_adds_up_the_wins_of_each_side():
    output = simulate("--game hako-onna --games 6 --ghost easy --jobs 1")
    counts = {name: int(count) for name, count in re.findall(r"│ (\w[\w ]*?) +│ +(\d+) │", output)}
    theirs = sum(counts.get(route, 0) for route in ROUTES)
    assert (counts["The others win"], counts["The ghost wins"]) == (theirs, 6 - theirs)


def test_six_play_at_the_big_table_and_their_turns_are_averaged():
    options = {"table": "big", "night": "short", "pace": "swift"}
    flags = " ".join(f"--option {name}={value}" for name, value in options.items())
    report = json.loads(simulate(f"--players 6 --games 3 --jobs 1 --json {flags}"))
    games = (
        play(GAMES["hako-onna"], ["normal"] * 6, f"0/{n}", options=options, volunteers=[0]) for n in range(3)
    )
    assert report["means"]["visitor_turns"] == sum(played.state.visitor_turns for played in games) / 3


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--players 6", "6 players need --option table=big"),
        ("--players 7 --option table=big", "'7' is not one of 3, 4, 5, 6"),
        ("--game chess", "'chess' is not one of"),
        ("--game huhuuh --players 5", "'5' is not one of 2, 3, 4"),
        ("--game huhuuh --bots hard", "'hard' is not one of random, child, steady"),
        ("--game huhuuh --ghost steady", "use --bots"),
        ("--game huhuuh --option pace", "NAME=VALUE"),
        ("--game huhuuh --option speed=fast", "'speed' is not one of pace"),
        ("--game huhuuh --option pace=fast", "'fast' is not one of timed, untimed"),
    ],
)
def test_bad_input_is_refused_by_name(flags, cause):
    run = run_hako("simulate", *flags.split())
    assert (run.returncode, run.stdout) == (2, "")
    assert cause in " ".join(run.stderr.replace("│", " ").split())


@pytest.mark.parametrize(("count", "games", "expected"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611))])
def test_intervals_are_wilsons(count, games, expected):
    assert interval(count, games) == pytest.approx(expected, abs=1e-4)
