"""Whatever arrives: never a 500, a crash or a changed game."""

import json
from urllib.parse import quote

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.server.local import refusal
from tests.server.rooms import device, her_set_up, token
from tests.support.client import Client, get, post
from tests.support.scale import amount

fuzz = settings(
    max_examples=amount(200, 20_000), deadline=None, database=None, suppress_health_check=list(HealthCheck)
)

TEXT = st.text(st.characters(exclude_categories=()), max_size=30)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)


def near(**plausible):
    """Objects whose fields are each plausible, wild or missing."""
    fields = {name: st.one_of(*[st.sampled_from(values)] * 3, JSON) for name, values in plausible.items()}
    return st.fixed_dictionaries(fields) | st.fixed_dictionaries({}, optional=fields)


def test_no_frame_breaks_a_socket_or_changes_the_game(local, sqlite_url):
    table = her_set_up().store(sqlite_url)
    node = local(sqlite_url)
    visitor = node.client("HAKO", token("p2")).hello()
    not_hers = [
        *table.frame("p1")["legal"][:3],
        {"type": "flip"},
        {"type": "start"},
        {"type": "pause", "x": 1},
    ]
    frames = near(
        type=["act", "say", "chat", "history", "echo", "ping", "hello"],
        id=["a", ""],
        seq=[visitor.seq, -1, 2**70],
        action=not_hers,
        reaction_ms=[-1, 1e308],
        remark=[{"type": "point", "place": "attic"}, {"type": "haunt", "sound": "knock"}],
        channel=["her_side", "walkie_talkie:0"],
        text=["boo"],
        n=[1],
    )

    @fuzz
    @given(frames.map(json.dumps) | JSON.map(json.dumps) | st.text(max_size=30) | st.binary(max_size=30))
    def send(message):
        visitor.socket.send(message)
        visitor.sync()

    send()
    codes = {frame["code"] for frame in visitor.sync().frames if frame["type"] == "error"}
    assert {"malformed"} < codes <= {"malformed", "illegal", "stale", "bad_text"}
    assert node.rows("HAKO") == table.rows


def test_any_first_frame_is_answered_with_a_view_or_a_reason(local, sqlite_url):
    her_set_up().store(sqlite_url)
    node = local(sqlite_url)

    @settings(fuzz, max_examples=amount(50, 2_000))
    @given(near(type=["hello", "act"], token=[None, "wrong", token("p1")], lean=[True], screen=[True]))
    def greet(frame):
        with Client(node.url, "HAKO").open() as client:
            client.send(frame)
            answer = client.expect("view", "error")
            assert answer["type"] == "view" or answer["code"] in ("malformed", "bad_token")

    greet()


def test_no_request_gives_a_500_or_changes_the_game(local, sqlite_url):
    table = her_set_up().store(sqlite_url)
    node = local(sqlite_url)
    ticket = post(f"{node.url}/api/rooms/HAKO/tickets", {"token": token("p2")}).json()["ticket"]
    bodies = near(
        game=["hako-onna", "huhuuh"],
        options=[{"pace": None}, {"pace": ["timed"]}, {"pace": "timed"}],
        preset=[None, "first_night"],
        name=["Aiko", "Fay"],
        key=[None, "k" * 16],
        device=[None, "d" * 16, device("p2")],
        player=["p1", "p2", "p9"],
        token=["wrong", token("p3")],
        ticket=["wrong", ticket],
        level=[None, "random"],
        players=[3, 2**70],
        lead=[True],
    )
    segment = st.text(max_size=8).map(lambda text: quote(f"x{text}", safe=""))
    code = st.just("HAKO") | segment
    routes = st.sampled_from(["players", "watchers", "claims", "tickets", "transfers"])
    paths = st.sampled_from(["rooms", "solo"]) | st.builds("rooms/{}/{}".format, code, routes)

    @fuzz
    @given(paths, bodies.map(lambda body: json.dumps(body).encode()) | st.binary(max_size=30))
    def send(path, content):
        response = post(f"{node.url}/api/{path}", None, content=content)
        assert response.status_code == 201 or 400 <= refusal(response)[0] < 500

    @fuzz
    @given(code, st.just("1") | segment, st.just("0") | segment)
    def look(code, number, seat):
        assert refusal(get(f"{node.url}/api/rooms/{code}/games/{number}/replay?seat={seat}"))[0] in (400, 404)

    send()
    look()
    assert node.client("HAKO", token("p1")).hello().view["game"] == table.frame("p1")["view"]["game"]
