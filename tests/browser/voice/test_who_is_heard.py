"""What really arrives at each device, measured by its tone."""

import pytest
from msgspec.structs import replace

from hako_engine.hako_onna.game import HakoOnna
from tests.browser.voice.calls import (
    TONES,
    ever_heard,
    hears,
    join_call,
    let_packets_pass,
    seated,
    shows,
    stats,
)
from tests.engine.hako_onna.scenes import SEATS, her_turn, scene
from tests.server.rooms import PureRoom
from tests.support.proxy import Proxy
from tests.support.relay import ALLOW_LOOPBACK, Relay
from tests.support.scale import amount

GHOST, HAKOBITO = "Aiko", "Fay"
HER_SIDE, HOLDERS = {GHOST, HAKOBITO}, {"Ben", "Carla"}
CALLERS = amount((1, 2, 3, 6), range(1, 7))
SECRET = "a secret"
CHEAP_OPUS = "maxaveragebitrate=96000;maxplaybackrate=8000"
"""For six players only: at the page's own settings, thirty encoders need a core to themselves."""


def full_table(monkeypatch):
    monkeypatch.setitem(SEATS, "e", 5)
    game = scene(
        visitors={"c": "study", "d": "kitchen"},
        hakobito={"e": "basement/1"},
        items={"a": ["walkie_talkie"], "b": ["walkie_talkie"]},
        table="big",
        expansion=True,
    )
    game.deal(5, 4, 3, 2, 1, 0, flipped=1)
    return PureRoom(players=6, table="big", house="classic", items="dealt").begin(game.events)


def play_until(node, seats, phase):
    """Takes the plainest move that anybody has."""
    plainest = ("skip", "stay", "wait", "end_turn", "flip")
    while seats[0].sync().view["game"]["phase"]["type"] != phase:
        seat = next(seat for seat in seats if seat.sync().legal)
        ranked = [action for kind in plainest for action in seat.legal if action["type"] == kind]
        seat.play((ranked or seat.legal)[0])


def hold_whisper(person):
    person.button("Hold to whisper").hover()
    person.page.mouse.down()


@pytest.mark.parametrize("route", ["direct", pytest.param("relayed", marks=pytest.mark.soak)])
def test_six_players_hear_what_the_rules_allow(route, open_node, people, stack, tmp_path, monkeypatch):
    relayed = route == "relayed"
    settings = stack.enter_context(Relay(tmp_path, *ALLOW_LOOPBACK)).settings if relayed else {}
    room = full_table(monkeypatch)
    node, link = open_node(room, **settings)
    seats = node.seats(room)
    table = [seated(people, link, f"p{n}", policy="relay" if relayed else "all") for n in CALLERS]
    everybody = {person.name for person in table}
    ghost, ben, *_, hakobito = table
    outsiders = [person for person in table if person.name not in HER_SIDE]

    def behind_closed_eyes(side):
        return lambda name: side if name in side else ()

    # The visitors' turns.
    for person in table:
        person.page.evaluate("opus => { ears.opus = opus; }", CHEAP_OPUS)
    join_call(*table)
    hears(table, lambda _: everybody)
    for person in table:
        for link_stats in person.page.evaluate("wires.stats()"):
            by_id = {stat["id"]: stat for stat in link_stats}
            [pair] = (by_id[s["selectedCandidatePairId"]] for s in link_stats if s["type"] == "transport")
            assert (by_id[pair["localCandidateId"]]["candidateType"] == "relay") == relayed

    # A whisper. Whoever hears it is not heard by the visitors meanwhile.
    hold_whisper(ghost)
    hears(table, lambda name: everybody if name in HER_SIDE else everybody - HER_SIDE)
    shows(ghost, "Only Fay hears you")
    ghost.page.mouse.up()

    # A walkie-talkie call.
    seats[1].sync().play(seats[1].legal[0])
    seats[1].play({"type": "call"})
    hears(table, lambda name: everybody if name in HOLDERS else everybody - HOLDERS)
    shows(ben, "Only Carla hears you")

    # Her scream, and her secret steps.
    play_until(node, seats, "her_scream")
    hears(table, lambda _: HER_SIDE)
    play_until(node, seats, "her_secret_steps")
    hears(table, behind_closed_eyes(HER_SIDE))
    shows(ben, "Nobody hears you just now")

    # A pause.
    seats[1].sync().play({"type": "pause"})
    hears(table, lambda _: everybody)
    seats[1].play({"type": "resume"})
    hears(table, behind_closed_eyes(HER_SIDE))

    # A wait for somebody who is away. Her page then rejoins by itself.
    hakobito.open(f"{node.url}/healthz")
    seats[5].close()
    node.until(lambda: "p6" not in node.node.rooms["HAKO"].audience.peers)
    node.advance(node.settings.absence_seconds)
    hears([ghost, *outsiders], lambda _: everybody - {HAKOBITO})
    hakobito.open(link)
    seats[5].hello()
    hears(table, behind_closed_eyes(HER_SIDE))

    # The ending, the lobby, and her set-up in the next game.
    play_until(node, seats, "flipping")
    for seat in seats[1:5]:
        seat.sync().play({"type": "concede", "on": True})
    assert seats[4].outcome
    hears(table, lambda _: everybody)
    seats[0].sync().play({"type": "rematch"})
    ghost.page.locator(".lobby").wait_for()
    hears(table, lambda _: everybody)
    lead = next(player for player in seats[0].view["room"]["players"] if player["volunteer"])
    assert lead["name"] in everybody
    seats[0].play({"type": "start"})
    play_until(node, seats, "her_setup")
    hears(table, lambda _: everybody - {lead["name"]})


def test_a_watcher_hears_what_is_public_and_speaks_when_visitors_may(open_node, people):
    room = PureRoom().begin(her_turn().events)
    room.join("Wes", max_watchers=1)
    node, link = open_node(room)
    seats = node.seats(room)
    ghost, watcher = table = join_call(seated(people, link, "p1"), seated(people, link, "p4", "Wes"))
    hears([watcher, ghost], lambda _: {GHOST})
    ghost.page.locator(".voice-status").click()
    ghost.page.get_by_role("switch", name="Ghostly voice").click()
    watcher.until(lambda: watcher.page.evaluate("ears.wavers()"))
    watcher.open_menu().page.get_by_role("switch", name="Gentle mode").click()
    watcher.until(lambda: not watcher.page.evaluate("ears.wavers()"))
    play_until(node, seats, "her_secret_steps")
    hears(table, lambda _: ())
    assert ever_heard([ghost]) == set()
    play_until(node, seats, "flipping")
    hears(table, lambda _: {GHOST, "Wes"})


def trio(open_node, people, game, through=lambda link, player: link):
    """The ghost, a visitor and a Hakobito, who all hear the ghost."""
    room = PureRoom(players=4).begin(game.events)
    node, link = open_node(room)
    table = join_call(*(seated(people, through(link, id), id, drawn=id == "p1") for id in ("p1", "p2", "p4")))
    return node, node.seats(room), table


def test_a_whisper_shows_in_no_packet_and_comes_back_through_no_microphone(open_node, people):
    _, _, (ghost, visitor, hakobito) = trio(open_node, people, scene(hakobito={"c": "basement/1"}))
    hears([ghost, visitor, hakobito], lambda _: {"Aiko", "Ben", "Dev"})

    # The Hakobito says nothing, and his microphone takes in his loudspeaker. In public, that does come back.
    visitor.page.evaluate("ears.hum(0)")
    hakobito.page.evaluate("ears.hum(0); ears.echo()")
    visitor.until(lambda: visitor.page.evaluate("ears.links.map((link) => link.tone)") == [TONES[GHOST]] * 2)

    hold_whisper(ghost)
    ghost.page.evaluate("tone => ears.hum(tone)", TONES[SECRET])
    hears([hakobito], lambda _: {SECRET})
    let_packets_pass(visitor)
    hears([visitor], lambda _: ())
    assert SECRET not in ever_heard([visitor])

    # Through speech, silence and whisper alike, every packet has had the same size, and none was left out.
    for [stream] in stats(visitor, "inbound-rtp"):
        assert stream["bytesReceived"] == 120 * stream["packetsReceived"]
    descriptions = visitor.page.evaluate("ears.links.map((link) => link.connection.remoteDescription.sdp)")
    assert not any("audio-level" in description for description in descriptions)


def test_on_a_slow_connection_no_start_or_tail_of_a_secret_passes(open_node, people, stack):
    networks = {}

    def through(link, player):
        port = int(link.split(":")[2].split("/")[0])
        networks[player] = stack.enter_context(Proxy(port))
        return f"{networks[player].url}/r/HAKO"

    game = her_turn(hakobito={"c": "basement/1"})
    _, seats, (ghost, visitor, hakobito) = trio(open_node, people, game, through)
    hears([visitor, hakobito], lambda _: {"Aiko", "Dev"})
    hakobito.page.evaluate("ears.hum(0); ears.echo()")

    # She speaks as she taps. The server hears of the tap later, and the Hakobito's page last of all.
    networks["p1"].delay, networks["p4"].delay = 0.5, 1.2
    ghost.page.evaluate(
        "tone => addEventListener('click', () => ears.hum(tone), {once: true})", TONES[SECRET]
    )
    ghost.tap("Stay silent")
    hears([hakobito], lambda _: {SECRET})
    hakobito.until(lambda: hakobito.view["game"]["phase"]["type"] == "her_secret_steps")
    let_packets_pass(visitor)
    assert SECRET not in ever_heard([visitor])

    # A visitor pauses. She finishes her sentence after the warning, and is then heard, 2 s after it.
    ghost.page.evaluate(_FINISH_THE_SENTENCE, TONES[SECRET])
    seats[1].sync().play({"type": "pause"})
    visitor.until(lambda: GHOST in ever_heard([visitor]) and ghost.page.evaluate("ears.shown.everybody"))
    shown = ghost.page.evaluate("ears.shown")
    assert shown["everybody"] - shown["widening"] > 1950
    assert SECRET not in ever_heard([visitor])


_FINISH_THE_SENTENCE = """tone => {
    ears.shown = {};
    const bar = document.querySelector(".voice-bar");
    new MutationObserver(() => {
        if (bar.dataset.audience === "widening" && !ears.shown.widening) ears.hum(tone, 0.4);
        ears.shown[bar.dataset.audience] ??= performance.now();
    }).observe(bar, {attributes: true});
}"""


def test_the_measurement_catches_a_leak_in_the_audience(open_node, people, monkeypatch):
    real = HakoOnna.earshot
    monkeypatch.setattr(HakoOnna, "earshot", lambda *arguments: replace(real(*arguments), listeners=(0, 1)))
    room = PureRoom(house="classic", items="dealt").start(lead="p1")
    _, link = open_node(room)
    _, visitor = join_call(*(seated(people, link, id) for id in ("p1", "p2")))
    visitor.until(lambda: GHOST in ever_heard([visitor]))
    with pytest.raises(AssertionError, match="Ben gets Aiko"):
        visitor.until(lambda: hears([visitor], lambda _: (), patience=1))
