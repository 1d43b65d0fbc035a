"""Moving a seat to another device, and getting one back with no token."""

import pytest

from hako_server.room import commands as c
from tests.server.local import closing, received, refusal
from tests.server.rooms import PureRoom, device, her_set_up, keys, token
from tests.support.client import post

KEY = "a-long-and-random-key"
LEAVE, LEAVE_DEVICE = {"type": "leave_room"}, {"type": "leave_device"}


@pytest.fixture
def game(database_url):
    return her_set_up(players=4).store(database_url)


def ask(node, route, **body):
    return post(f"{node.url}/api/rooms/HAKO/{route}", body)


def claimant(node, player, **body):
    claim = ask(node, "claims", player=player, **body).json()
    client = node.client("HAKO", claim["token"]).hello()
    client.approval = {"type": "agree", "motion": "claim", "player": claim["player"]}
    return client


def events(client):
    return [event["type"] for frame in received(client, "view") for event in frame["events"]]


def test_a_ticket_moves_a_seat_once_and_the_table_sees_it(node, game):
    aiko, ben, *_ = node.seats(game)
    made = ask(node, "tickets", token=token("p1")).json()
    assert made["url"].endswith(f"/r/HAKO#ticket={made['ticket']}")
    assert events(ben) == []

    seat = ask(node, "transfers", ticket=made["ticket"], key=KEY).json()
    assert node.client("HAKO", seat["token"]).hello().view == aiko.sync().view
    assert events(ben) == ["seat_moved"]
    assert ask(node, "transfers", ticket=made["ticket"], key=KEY).json() == seat
    assert refusal(ask(node, "transfers", ticket=made["ticket"])) == (401, "bad_ticket")


def test_the_old_device_can_leave_and_the_new_one_plays_on(node, game):
    old, *_ = node.seats(game)
    assert LEAVE_DEVICE not in old.controls
    ticket = ask(node, "tickets", token=old.token).json()["ticket"]
    new = node.client("HAKO", ask(node, "transfers", ticket=ticket).json()["token"]).hello()
    old.sync().play(LEAVE_DEVICE)
    assert closing(old) == ("removed", 4401)
    assert new.sync().legal and LEAVE_DEVICE not in new.controls


def test_a_ticket_needs_the_seats_token_and_expires(node, game):
    assert refusal(ask(node, "tickets", token="wrong")) == (401, "bad_token")
    ticket = ask(node, "tickets", token=token("p1")).json()["ticket"]
    assert refusal(ask(node, "transfers", ticket=ticket, device=device("p2"))) == (403, "other_side")
    node.advance(15 * 60)
    assert refusal(ask(node, "transfers", ticket=ticket)) == (401, "bad_ticket")


def test_a_latecomer_watches_the_public_view(node, game):
    seat = ask(node, "watchers", name="Fay", key=KEY).json()
    late, spectator = node.client("HAKO", seat["token"]).hello(), node.client("HAKO").hello()
    assert (late.view["role"], late.view["game"]) == ("spectator", spectator.view["game"])
    assert late.view["room"]["watchers"] == [{"id": seat["player"], "name": "Fay"}]
    assert refusal(ask(node, "players", name="Fay", key=KEY)) == (409, "started")


def test_a_claim_needs_most_of_the_table(node, game):
    old, ben, carla, _ = node.seats(game)
    new = claimant(node, "p1", key=KEY)
    assert ask(node, "claims", player="p1", key=KEY).json()["token"] == new.token
    assert refusal(ask(node, "tickets", token=new.token)) == (401, "bad_token")
    node.advance(30)
    ben.sync().play(new.approval)
    assert (new.sync().view["role"], new.legal) == ("spectator", [])

    carla.sync().play(new.approval)

    assert (closing(new), closing(old)) == ((None, 4409), ("removed", 4401))
    assert new.hello().view["role"] == "ghost"
    assert "claim_settled" in events(ben)


@pytest.mark.parametrize("refuses", [True, False])
def test_a_connected_owner_has_30_seconds_to_refuse_whatever_the_table_says(node, database_url, refuses):
    table = PureRoom(players=2).play("p1", {"type": "add_bot"}).start(lead="p1").store(database_url)
    ghost, visitor = node.seats(table)
    private_window = claimant(node, "p1")
    visitor.sync().play(private_window.approval)
    node.advance(29.9)
    assert private_window.sync().view["role"] == "spectator"
    assert ghost.sync().view["room"]["claims"] == [{"id": "p4", "player": "p1", "owner_asked": True}]
    if refuses:
        ghost.play({"type": "refuse_claim", "player": "p4"})
    node.advance(0.1)
    assert closing(private_window) == (("removed", 4401) if refuses else (None, 4409))


def test_an_owner_whose_page_had_only_just_closed_has_the_seat_again_on_returning(node, game):
    aiko, ben, carla, _ = node.seats(game)
    node.hang_up(aiko)
    node.advance(15)
    new = claimant(node, "p1")
    for voter in (ben, carla):
        voter.sync().play(new.approval)
    node.advance(30)
    assert closing(new) == (None, 4409)
    assert new.hello().view["role"] == aiko.hello().view["role"] == "ghost"
    assert closing(new) == ("removed", 4401)


def test_the_seats_owner_alone_can_grant_a_claim_and_anybody_can_refuse_one(node, game):
    aiko, ben, *_ = node.seats(game)
    stranger = claimant(node, "p1")
    ben.sync().play({"type": "refuse_claim", "player": stranger.approval["player"]})
    assert closing(stranger) == ("removed", 4401)

    laptop = claimant(node, "p1")
    aiko.sync().play(laptop.approval)
    assert (closing(laptop), closing(aiko)) == ((None, 4409), ("removed", 4401))
    aiko.open().send({"type": "hello", "token": aiko.token})
    assert closing(aiko) == ("bad_token", 4401)


def test_a_browser_cannot_cross_to_the_other_side(node, game):
    assert refusal(ask(node, "claims", player="p1", device=device("p2"))) == (403, "other_side")
    assert refusal(ask(node, "claims", player="p2", device=device("p1"))) == (403, "other_side")
    assert refusal(ask(node, "claims", player="p9")) == (404, "no_player")
    assert ask(node, "claims", player="p3", device=device("p2")).status_code == 201


def test_a_claim_marks_nobody_away_and_strangers_cannot_vouch_for_each_other_meanwhile(node, game):
    first, *others = (claimant(node, id, device=id * 8) for id in ("p1", "p2", "p3"))
    node.advance(59)
    assert [other.sync().controls for other in others] == [[{"type": "leave_room"}]] * 2
    assert [player["away"] for player in first.sync().view["room"]["players"]] == [False] * 4


def everybody_locked_out(node):
    """Three of the four ask for their seats from new browsers, and the first is vouched for."""
    aiko, ben, carla = (claimant(node, id, device=id * 8) for id in ("p1", "p2", "p3"))
    node.advance(60)
    ben.sync().play(aiko.approval)
    assert aiko.sync().view["role"] == "spectator"
    carla.sync().play(aiko.approval)
    assert closing(aiko) == (None, 4409)
    return aiko.hello(), ben, carla


def test_after_a_change_of_address_everybody_gets_their_seat_back(node, game):
    aiko, ben, carla = everybody_locked_out(node)
    aiko.play(ben.approval)
    assert closing(ben) == (None, 4409)
    ben.hello().play(carla.approval)
    aiko.sync().play(carla.approval)
    assert closing(carla) == (None, 4409)
    assert [client.view["you"] for client in (aiko, ben, carla.hello())] == ["p1", "p2", "p3"]


def test_an_owner_who_was_away_takes_the_seat_back_by_returning(node, game):
    intruder, ben, _ = everybody_locked_out(node)
    assert node.client("HAKO", token("p1")).hello().view["role"] == "ghost"
    assert closing(intruder) == ("removed", 4401)
    assert "seat_restored" in events(ben)
    intruder.open().send({"type": "hello", "token": intruder.token})
    assert closing(intruder) == ("bad_token", 4401)


def test_one_browser_cannot_vouch_for_itself_and_nor_can_one_that_does_not_name_itself(node, game):
    first = claimant(node, "p2", device=KEY)
    second = claimant(node, "p1", device=KEY)
    nameless = claimant(node, "p3")
    node.advance(60)
    assert closing(first) == ("removed", 4401)
    assert second.approval not in nameless.sync().controls
    assert nameless.approval in second.sync().controls


def test_the_only_person_of_a_room_needs_no_approval_once_they_are_away(node, database_url):
    table = PureRoom("huhuuh", players=1).play("p1", {"type": "add_bot"}).store(database_url)
    (owner,) = node.seats(table)
    new = claimant(node, "p1")
    assert new.view["room"]["players"][0]["claim_needs"] == 0
    node.advance(600)
    node.hang_up(owner)
    node.advance(59)
    assert new.sync().view["role"] == "spectator"
    node.advance(1)
    assert closing(new) == (None, 4409)
    assert new.hello().view["you"] == "p1"


def test_a_seat_that_goes_to_a_claimant_who_has_gone_is_soon_away_again(node, database_url):
    table = PureRoom("huhuuh", players=1).play("p1", {"type": "add_bot"}).start().store(database_url)
    watcher = node.client("HAKO", ask(node, "watchers", name="Ben").json()["token"]).hello()
    node.advance(30)
    ask(node, "claims", player=table.room.host)
    node.advance(30)
    assert "claim_settled" in events(watcher)
    node.advance(60)
    assert watcher.sync().view["room"]["players"][0]["away"]


def test_old_claims_and_absent_watchers_shut_nobody_out():
    table = her_set_up()
    for _ in range(3):
        table.do(c.Claim("p1", keys(table.room.next_id)))
    assert [claim["id"] for claim in table.public()["claims"]] == ["p5", "p6"]

    for name, expected in [
        ("Dev", ["Dev"]),
        ("dev", ["dev"]),
        ("Emil", ["dev", "Emil"]),
        ("Fay", ["Emil", "Fay"]),
    ]:
        newest = table.join(name, max_watchers=2).room.watchers[-1]
        table.do(c.Attendance(newest.id, away=True))
        assert [watcher["name"] for watcher in table.public()["watchers"]] == expected


@pytest.mark.parametrize("over", [False, True])
@pytest.mark.parametrize("browser", ["p2", "another"])
def test_somebody_who_left_comes_back_under_their_name_and_stays_for_the_rematch(browser, over):
    table = her_set_up()
    (table.play_randomly() if over else table).play("p2", LEAVE)
    table.do(c.Join("ben", c.Keys("new token", keys(browser).device), max_watchers=1))
    if browser == "another":
        assert table.room.holder("new token").claims == "p2"
        for voter in ("p1", "p3"):
            table.play(voter, {"type": "agree", "motion": "claim", "player": "p4"})
    assert table.room.member("p2").tokens == ("new token",)
    table.play_randomly().play("p1", {"type": "rematch"})
    assert [(p["name"], p["bot"]) for p in table.public()["players"]][1] == ("Ben", None)


def test_the_host_keeps_a_browser_out_by_every_way_in_until_they_relent(node, database_url):
    aiko, ben, _ = node.seats(PureRoom().store(database_url))
    aiko.sync().play({"type": "keep_out", "player": "p2"})
    assert closing(ben) == ("removed", 4401)
    stranger = claimant(node, "p3", device=KEY)
    aiko.sync().play({"type": "keep_out", "player": stranger.view["you"]})
    assert closing(stranger) == ("removed", 4401)

    for browser in (device("p2"), KEY):
        for route in ("players", "watchers", "claims"):
            assert refusal(ask(node, route, name="Bob", player="p1", device=browser)) == (403, "kept_out")
    aiko.play({"type": "let_back_in"})
    assert ask(node, "players", name="Ben", device=device("p2")).status_code == 201


def test_the_host_is_not_offered_to_keep_their_own_tablet_out():
    table = PureRoom("huhuuh", players=2)
    table.do(c.Join("Carla", c.Keys("second token", keys("p1").device)))
    assert table.offers("p1", "keep_out") == [{"type": "keep_out", "player": "p2"}]


def test_a_claim_ends_in_the_move_that_frees_its_seat():
    table = her_set_up().play_randomly().play("p2", LEAVE)
    table.do(c.Claim("p2", keys("p4")))
    for voter in ("p1", "p3"):
        table.play(voter, {"type": "agree", "motion": "rematch", "player": None})
    assert (table.public()["phase"], table.public()["claims"]) == ("lobby", [])
