"""The reveal's verdicts and its pace. Those modules draw nothing, so Node runs them as they are."""

import json
import subprocess
from collections import Counter
from itertools import pairwise
from random import Random

import msgspec
import pytest

from hako_engine.hako_onna import actions as do
from hako_engine.hako_onna.names import Power
from hako_engine.hako_onna.rules.talk import is_hushed
from hako_web.folders import GameFolder
from tests.engine.hako_onna.scenes import GAME, SEATS, new_game, scene
from tests.support.scale import amount
from tests.support.tools import require

STAGE = GameFolder("hako-onna").path / "static/stage"


def run(module, function, calls):
    script = f"""
        import {{ readFileSync }} from "node:fs";
        import {{ {function} }} from {json.dumps((STAGE / module).as_uri())};
        console.log(JSON.stringify(JSON.parse(readFileSync(0)).map((call) => {function}(...call))));"""
    node = [require("node", "install Node.js"), "--input-type=module", "--eval", script]
    return json.loads(subprocess.check_output(node, input=msgspec.json.encode(calls)))


def verdicts(*games):
    calls = [
        (
            game.seen["ghost"],
            {SEATS[who]: game.seen[who] for who in game.seen if who in "abcd"},
            game.state.tiles,
        )
        for game in games
    ]
    return run("claims.js", "falseClaims", calls)


def peek(game, who, shadow, take=False):
    game.act(who, do.Peek(shadow))
    if game.state.window:
        game.play("ghost", do.Decline())
    game.play(who, do.ClosePeek(take))
    if game.legal(who, do.EndTurn):
        game.play(who, do.EndTurn())


def test_a_claim_is_judged_by_what_was_so_when_it_was_made():
    tiles = {"study/2": "exit", "study/3": "mary"}
    game = scene("study/1", {"a": "study", "b": "study"}, tiles=tiles, slots=[4], diaries=7)
    expected = []

    def claim(who, said, kind=None, truth=None):
        game.say(who, said)
        expected.append(kind and {"kind": kind} | ({"truth": truth} if truth else {}))

    claim("b", do.Claim("bones", "study/3"), "guess", "mary")
    claim("b", do.Claim("mary", "study/3"))
    claim("a", do.Claim("mary"), "never_seen")
    peek(game, "a", "study/3")
    claim("a", do.Claim("mary"))
    claim("b", do.Claim("mary"), "never_seen")
    claim("a", do.Claim("exit", "study/3"), "lie", "mary")
    game.make_noise("b")
    game.play("ghost", do.Skip(), do.Skip(), do.UsePower(Power.MOVING_THINGS), do.Swap("study/2", "study/3"))
    game.her_side_does_nothing()
    claim("a", do.Claim("mary", "study/3"), "stale", "exit")
    claim("a", do.Claim("exit", "study/3"), "lucky", "exit")
    claim("b", do.Claim("mary", held=True), "never_held")
    peek(game, "b", "study/2", take=True)
    claim("b", do.Claim("mary", held=True))
    claim("a", do.Claim("mary", "study/2"), "lie", "blank")

    assert verdicts(game) == [expected]


def game_of_chatter(seed):
    """A random game with a claim after every move, and for each the engine's own truth."""
    game = new_game(5, seed, house="classic", pace="untimed", expansion=True)
    rng, truths = Random(seed), []
    while not game.result:
        state, speaker = game.state, rng.choice("abcd")
        if state.hidden and state.is_alive(SEATS[speaker]) and not is_hushed(state, SEATS[speaker]):
            shadow = rng.choice(sorted(state.house.all_shadows()))
            tile = rng.choice([*(t for visitor in state.visitors.values() for t in visitor.tiles), "key"])
            game.say(speaker, do.Claim("key", shadow))
            game.say(speaker, do.Claim(tile, held=True))
            truths += [state.tiles.get(shadow, "blank"), tile in state.visitors[SEATS[speaker]].tiles]
        who = rng.choice([who for who in game.waiting_for if GAME.legal(game.state, SEATS[who])])
        game.play(who, rng.choice(game.legal(who)))
    return game, truths


def test_the_verdicts_on_random_games_agree_with_the_engine():
    games = [game_of_chatter(seed) for seed in range(amount(5, 200))]
    kinds = Counter()
    for (_, truths), judged in zip(games, verdicts(*(game for game, _ in games)), strict=True):
        there = [verdict["truth"] if verdict else "key" for verdict in judged[::2]]
        assert (there, [verdict is None for verdict in judged[1::2]]) == (truths[::2], truths[1::2])
        kinds.update(verdict["kind"] for verdict in judged if verdict)
    assert {"lie", "guess", "never_held", "no_longer_held"} <= set(kinds)


@pytest.mark.parametrize(("moves", "steps", "lies"), [(3, 6, 1), (3, 200, 1), (40, 400, 8)])
def test_a_night_of_any_length_is_told_in_a_minute_with_every_lie(moves, steps, lies):
    beats = (
        [{"tone": "plain"}] * moves + [{"tone": "plain", "minor": True}] * steps + [{"tone": "grave"}] * lies
    )
    [cues] = run("pacing.js", "paced", [[beats]])
    ends = [0, *(cue["until"] for cue in cues)]
    assert ends[-1] == pytest.approx(60_000, abs=3000)
    assert min(later - earlier for earlier, later in pairwise(ends)) > 1999
    assert sum(cue["beat"]["tone"] == "grave" for cue in cues) == lies
