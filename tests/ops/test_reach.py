"""Which address an invitation carries. None of these addresses is ever connected to."""

import pytest
import zxingcpp
from PIL import Image
from starlette.requests import HTTPConnection

from hako_server.cli.banner import announce
from hako_server.network import interfaces
from hako_server.network.reach import address_for, origin_allowed
from hako_server.settings import Settings
from tests.support.client import post

HOME = "http://192.168.1.23:8000"


@pytest.fixture(autouse=True)
def at_home(monkeypatch):
    monkeypatch.setattr(interfaces, "home_addresses", lambda: ["192.168.1.23"])


def request(host, scheme="http", **headers):
    pairs = [
        (name.replace("_", "-").encode(), text.encode()) for name, text in {"host": host, **headers}.items()
    ]
    return HTTPConnection({"type": "http", "scheme": scheme, "headers": pairs})


def address(connection, **settings):
    return address_for(Settings(**{"host": "0.0.0.0", **settings}), connection)


def test_wifi_comes_before_containers_and_vpns():
    found = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("utun3", "10.8.0.2"), ("en5", "169.254.3.3")]
    found += [("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"), ("wlan0", "10.0.0.7")]
    assert interfaces.rank(found) == ["10.0.0.7", "192.168.56.1", "10.8.0.2", "172.17.0.1"]


@pytest.mark.parametrize(
    "host", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000", "0.0.0.0:8000", "a b", ""]
)
def test_a_host_on_localhost_invites_to_the_home_address(host):
    assert address(request(host)) == (HOME, "network")


@pytest.mark.parametrize("settings", [{"host": "127.0.0.1"}, {"find_address": False}])
def test_an_address_that_no_phone_can_reach_is_known_as_such(settings):
    assert address(request("localhost:8000"), **settings) == ("http://localhost:8000", "computer")


@pytest.mark.parametrize(
    ("host", "reach"),
    [("10.0.0.7:81", "network"), ("laptop.local:8000", "network"), ("hako.example.org", "anywhere")],
)
def test_an_address_that_worked_for_one_player_is_passed_on(host, reach):
    assert address(request(host)) == (f"http://{host}", reach)


def test_the_public_url_always_wins():
    url = "https://hako.example.org:8443"
    assert address(request("10.0.0.7:8000"), public_url=url) == (url, "anywhere")


@pytest.mark.parametrize("host", ["hako.example.org:8443", "hako.example.org"])
@pytest.mark.parametrize("header", ["origin", "referer"])
def test_behind_an_https_proxy_the_page_gives_the_scheme_and_port(host, header):
    page = "https://hako.example.org:8443"
    headers = {header: page + ("/r/KMRTB" if header == "referer" else ""), "x_forwarded_proto": "https"}
    assert address(request(host, **headers)) == (page, "anywhere")


def test_another_site_s_page_gives_nothing():
    assert address(request("192.168.1.23:8000", referer="https://chat.example/")) == (HOME, "network")


def test_a_proxy_that_hides_the_address_is_reported():
    assert address(request("127.0.0.1:8000", x_forwarded_for="203.0.113.9")) == (HOME, "proxy")


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [
        ("http://laptop.local:8000", True),
        ("https://laptop.local:8000", True),
        ("https://hako.example.org", True),
        ("http://laptop.local:8001", False),
        ("http://laptop.local", False),
        ("http://laptop.local:8000.other.example", False),
        ("https://other.example", False),
        ("null", False),
    ],
)
def test_only_our_own_pages_pass_the_origin_check(origin, allowed):
    settings = Settings(public_url="https://hako.example.org")
    assert origin_allowed(settings, request("laptop.local:8000", origin=origin)) is allowed


@pytest.mark.parametrize("public_url", [None, "https://hako.test"])
@pytest.mark.parametrize("proxied", [{}, {"x_forwarded_for": "203.0.113.9"}])
def test_another_port_of_our_host_passes_only_where_a_proxy_may_have_hidden_ours(public_url, proxied):
    connection = request("hako.test", origin="https://hako.test:9999", **proxied)
    assert origin_allowed(Settings(public_url=public_url), connection) is bool(proxied and not public_url)


def test_the_terminal_s_qr_code_holds_the_printed_address(capsys):
    announce(Settings(host="0.0.0.0"))
    printed = capsys.readouterr().out
    assert f"Hako is running at {HOME}\nIt works on this Wi-Fi only" in printed
    lines = [line[2:] for line in printed.splitlines() if "█" in line]
    rows = [[255 * (block in inked) for block in line] for line in lines for inked in ("█▀", "█▄")]
    picture = Image.frombytes("L", (len(rows[0]), len(rows)), b"".join(map(bytes, rows)))
    picture = picture.resize((picture.width * 6, picture.height * 6), Image.Resampling.NEAREST)
    assert zxingcpp.read_barcode(picture).text == HOME


@pytest.mark.parametrize("proxies", [None, "10.0.0.0/8", "127.0.0.1"])
def test_proxy_headers_count_only_from_a_trusted_proxy(serve, sqlite_url, proxies):
    server = serve(
        sqlite_url, trusted_proxies=proxies, no_rate_limits=False, room_burst=1, rooms_per_minute=0.01
    )

    def create(client):
        headers = {
            "X-Forwarded-For": client,
            "X-Forwarded-Proto": "https",
            "X-Forwarded-Host": "hako.test:8443",
        }
        return post(f"{server.url}/api/rooms", {"game": "huhuuh"}, headers=headers)

    trusted = proxies == "127.0.0.1"
    assert (
        create("203.0.113.1")
        .json()["join_url"]
        .startswith("https://hako.test:8443/" if trusted else server.url)
    )
    assert create("203.0.113.2").status_code == (201 if trusted else 429)
