"""The log's sentences, as the page words them."""

import re
from collections import Counter
from random import Random

import msgspec
import pytest

from hako_engine.hako_onna import actions as do
from hako_engine.hako_onna.names import Power
from tests.browser.hako_onna import moments as at
from tests.engine.hako_onna.scenes import GAME, SEATS, new_game, scene
from tests.support.scale import amount

WORD = """async ([moves, you]) => {
    const loaded = performance.getEntriesByType("resource").map(({name}) => name);
    const load = (path) => import(loaded.find((name) => name.endsWith(`hako_onna/static/${path}`)));
    const [{sentence}, names] = await Promise.all(["log/sentences.js", "parts/names.js"].map(load));
    const scene = {you, view: {ghost: 0}, table: {name: (seat) => `Seat ${seat}`}};
    return JSON.parse(moves).map(([events, things]) => [
        Object.fromEntries(events.map((event, n) => [`${event.type} ${n}`, sentence(scene, event) ?? ""])),
        things.map(([kind, thing]) => names[`${kind}Name`](thing)),
    ]);
}"""

# These point at the thing, which is in front of the player: "the tile", "the power in slot 1", "everything".
POINTING = ("tile_taken ", "charmed ", "power_withdrawn ", "bequeathed ")


@pytest.fixture
def worded(studio, people):
    """For each pair of events and things: the events' sentences, and the things' names."""
    page = studio.show(people.phone("Aiko"), at.midnight(), "a").page
    return lambda moves, you=None: page.evaluate(WORD, [msgspec.json.encode(moves).decode(), you])


def log(worded, game, who):
    return " ".join(filter(None, worded([(game.seen[who], [])])[0][0].values()))


def holdings(state, seat):
    if seat != state.ghost:
        visitor = state.visitors[seat]
        return {*(("item", item) for item in visitor.items), *(("tile", tile) for tile in visitor.tiles)}
    her = state.her
    held = {("item", her.loot_item), ("tile", her.loot_tile), *(("power", p) for p in her.hand + her.slots)}
    return {(kind, thing) for kind, thing in held if thing is not None}


def changes_of_hands(game, rng):
    """Plays at random, but she robs whenever she can. Yields what a seat observed, and gained or lost."""
    players = [who for who in game.seen if who != "public"]
    while not game.result:
        before = game.state
        game.forget()
        who = rng.choice([who for who in game.waiting_for if GAME.legal(before, SEATS[who])])
        legal = game.legal(who)
        thefts = [action for action in legal if getattr(action, "power", None) == Power.I_WANT_THAT]
        game.play(who, rng.choice(thefts or legal))
        for who in players:
            if changed := holdings(before, SEATS[who]) ^ holdings(game.state, SEATS[who]):
                yield list(game.seen[who]), sorted(changed)


def robbery():
    visitors = {"a": "study", "b": "study"}
    items, held = {"a": ["smartphone"], "b": ["doll"]}, {"a": ["mary", "stake"], "b": ["charm", "chain"]}
    return scene("basement/1", visitors, items=items, held=held, slots=[7], expansion=True)


def test_every_change_in_what_a_player_holds_has_a_sentence_in_their_log(worded):
    moves = []
    for seed in range(amount(4, 100)):
        for game in (new_game(5, seed, house="classic", pace="untimed", expansion=True), robbery()):
            moves += changes_of_hands(game, Random(seed))
    for sentences, names in worded(moves):
        text = " ".join(sentences.values()).casefold()
        pointed = any(said and event.startswith(POINTING) for event, said in sentences.items())
        assert pointed or [name for name in names if name.casefold() not in text] == [], text
    returns = Counter(
        field
        for events, _ in moves
        for event in events
        for field in ("returned_item", "returned_tile")
        if getattr(event, field, None)
    )
    assert len(returns) == 2


def test_nobody_is_said_to_have_asked_for_the_pause_before_her_second_power(worded):
    game = scene("basement/1", {"a": "study"}, held={"a": ["stake"]}, slots=[7, 9], pace="timed")
    game.act("a", do.Wait())
    game.play("ghost", do.Hold(), do.Interrupt(Power.I_WANT_THAT))
    assert game.state.window.holders
    assert log(worded, game, "a").count("asked for a moment to think") == 1


def test_a_blank_is_never_named_as_a_thing(worded):
    game = scene("basement/1", {"a": "study"}, held={"a": ["stake"]}, tiles={"study/2": "blank"})
    game.say("a", do.Claim("blank", "study/2"))
    game.act("a", do.Strike("stake", "study/2"))
    assert "Only dust was under the desk" in log(worded, game, "a")
    assert "Nothing" not in log(worded, game, "a")


def test_a_player_is_always_you_and_never_named_or_she(worded):
    third_person = re.compile(r"\b[Yy]ou(’s| (is|was|has|goes|says|holds|wants)\b)|[a-z,] You\b")  # noqa: RUF001
    for seed in range(amount(1, 40)):
        game, rng = new_game(4, seed, pace="untimed", expansion=True), Random(seed)
        while not game.result:
            who = rng.choice([who for who in game.waiting_for if game.legal(who)])
            game.play(who, rng.choice(game.legal(who)))
        for who in ("ghost", "a", "b"):
            [[sentences, _]] = worded([(game.seen[who], [])], SEATS[who])
            text = re.sub("(Close to|Coming for|Behind) You", "a power", "\n".join(sentences.values()))
            assert f"Seat {SEATS[who]}" not in text
            assert not third_person.search(text), third_person.search(text)
            assert who != "ghost" or not re.findall(r".*\b[Ss]he\b.*", text)
