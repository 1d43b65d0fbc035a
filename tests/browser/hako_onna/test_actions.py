"""Every kind of action can be made by touch or by keyboard, and the page sends exactly what was meant."""

import json
from functools import partial
from typing import get_args

import msgspec
import pytest

from hako_engine.hako_onna import actions as do
from hako_engine.hako_onna.names import Power
from tests.browser.hako_onna import moments as at
from tests.browser.hako_onna.keyboard import Keys
from tests.browser.hako_onna.player import Hands, touch
from tests.support.scale import amount

RADIOS = {"a": ["walkie_talkie"], "c": ["walkie_talkie"]}
RING = partial(at.with_item, "memory_ring", do.Peek("living_room/1"), ghost="living_room/1")

# A moment, who acts (or None: whoever is waited for), and their actions. A class is the last one on offer.
CASES = {
    "building": (partial(at.setting_up, 3, house="build"), None, [do.LayBoard]),
    "drafting": (partial(at.setting_up, 0, items="draft"), None, [do.PickItem]),
    "her set-up": (
        partial(at.setting_up, 0),
        "ghost",
        [do.ChooseCode, do.ChooseWeakness, do.KeepPower, do.PlaceBones, do.Enter, do.Hide],
    ),
    "her set-up in one tap": (partial(at.setting_up, 0), "ghost", [do.DrawSetup()]),
    "a risky flip": (at.risky, "a", [do.Flip(2)]),
    "stepping": (partial(at.acting, values=at.STEPPING), "a", [do.Step("dining_room"), do.Go("kitchen")]),
    "traps": (
        partial(at.acting, pace="swift", slots=[7, 8]),
        "ghost",
        [
            do.LayTrap(Power.I_WANT_THAT, "anything", seat=2),
            do.LayTrap(Power.MY_MARY, "peek", shadow="study/2"),
            do.LayTrap(Power.MY_MARY, "go", room="basement"),
            do.LiftTrap(Power.I_WANT_THAT),
        ],
    ),
    "robbing": (at.trapped, "ghost", [do.Interrupt(Power.I_WANT_THAT)]),
    "an order": (partial(at.acting, pace="swift"), "b", [do.StandingOrder(True), do.StandingOrder(False)]),
    "passing": (at.midnight, "a", [do.Pass()]),
    "the drops": (
        partial(at.midnight, items={"a": ["sacred_drops"]}),
        "a",
        [do.UseDrops(), do.Flip, do.Flip],
    ),
    "sharing": (
        at.acting,
        "a",
        [
            do.Show("stake", 2),
            do.Give("stake", 2),
            do.Drop("number_5", "living_room/3"),
            do.Wait(),
            do.EndTurn(),
        ],
    ),
    "out of turn": (
        partial(at.acting, pace="timed"),
        "b",
        [do.HoldNext(True), do.Give("extinguisher", 1), do.Concede(True), do.Concede(False)],
    ),
    "walking": (
        partial(at.acting, items=RADIOS, expansion=True),
        "a",
        [do.Call(), do.Show("stake", 3), do.Go("dining_room")],
    ),
    "taking": (at.acting, "a", [do.Peek("living_room/1"), do.ShowFind(2), do.ClosePeek(True, "stake")]),
    "the book": (
        partial(at.with_item, "mystery_book"),
        "a",
        [do.Peek("living_room/2"), do.ClosePeek(face_up=True)],
    ),
    "the goggles": (
        partial(at.with_item, "infrared_goggles"),
        "a",
        [do.Peek("living_room/2", goggles=True), do.PickItem, do.ClosePeek()],
    ),
    "guessing": (at.at_the_safe, "a", [do.GuessCode((1, 2, 3))]),
    "listening": (at.at_the_safe, "a", [do.Listen(4)]),
    "the board": (at.acting, "a", [do.UseItem("ouija_board", room="bathroom")]),
    "the phone": (partial(at.with_item, "smartphone", hand=[3], slots=[9]), "a", [do.UseItem("smartphone")]),
    "the bag": (partial(at.with_item, "travel_bag"), "a", [do.UseItem("travel_bag")]),
    "striking": (at.acting, "a", [do.Strike("stake", "living_room/2")]),
    "the charm": (partial(at.acting, held={"a": ["charm"]}, slots=[3, 9]), "a", [do.UseCharm(1)]),
    "the extinguisher": (partial(at.noise, pace="timed"), "b", [do.Hold(), do.Extinguish()]),
    "the ring": (RING, "a", [do.Bequeath(3)]),
    "interrupting": (at.declared, "ghost", [do.Interrupt(Power.I_WANT_THAT, "ouija_board")]),
    "allowing": (partial(at.declared, pace="untimed"), "ghost", [do.Decline()]),
    "lying": (partial(at.asked, slots=[9]), "ghost", [do.Answer("no")]),
    "her turn": (
        partial(at.hers, hand=[3], slots=[2], deck=[9]),
        "ghost",
        [
            *(do.Scream("child_bedroom"), do.SetPower(Power.LOCKED_DOOR)),
            *(do.UsePower(Power.LOCKED_DOOR, ("kitchen", "storeroom")), do.UsePower(Power.COMING_FOR_YOU)),
            *(do.Enter("upstairs_hall"), do.Enter("red_bedroom"), do.Hide("red_bedroom/1")),
        ],
    ),
    "a fake scream": (
        partial(at.hers, slots=[11, 5], expansion=True),
        "ghost",
        [do.Scream("basement"), do.WithdrawPower(1), do.Stay()],
    ),
    "moving things": (at.rearranging, "ghost", [do.Swap("red_bedroom/1", "red_bedroom/3"), do.Skip()]),
    "turning down": (at.face_up_in_her_room, "ghost", [do.TurnDown("child_bedroom/1")]),
}


def test_the_cases_cover_every_kind_of_action():
    actions = [action for *_, actions in CASES.values() for action in actions]
    assert {a if isinstance(a, type) else type(a) for a in actions} == set(get_args(do.Action))


@pytest.mark.parametrize("means", amount([Hands], [Hands, Keys]))
def test_every_kind_of_action_is_made_on_a_phone(studio, people, means):
    person, sent = people.phone("Aiko"), []
    person.page.on(
        "websocket", lambda socket: socket.on("framesent", lambda text: sent.append(json.loads(text)))
    )
    for name, (moment, who, actions) in list(CASES.items())[:: amount(6, 1)]:
        game = moment()
        studio.show(person, game, who or game.waiting_for[0])
        for action in actions:
            if isinstance(action, type):
                meant = [a for a in person.legal if a["type"] == action.__struct_config__.tag][-1]
            else:
                meant = json.loads(msgspec.json.encode(action))
            assert meant in person.legal + person.controls, name
            touch(person, meant, means)
            assert [frame["action"] for frame in sent if frame["type"] == "act"][-1] == meant, name
