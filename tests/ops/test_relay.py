"""STUN and TURN: the settings, and the relay that is shipped. Nothing here leaves loopback."""

import socket
import time
from ipaddress import ip_address, ip_network

import pytest

from hako_server.cli.banner import announce
from hako_server.cli.preflight import read_settings
from hako_server.cli.problems import ProblemError
from hako_server.network.ice import ice_servers, stun_urls
from hako_server.settings import Settings
from tests.support.process import Process
from tests.support.relay import ALLOW_LOOPBACK, CONFIGURATION, Relay
from tests.support.tools import require
from tests.support.waiting import LOOPBACK, PATIENCE


@pytest.mark.parametrize(
    ("settings", "urls", "says_so"),
    [
        ({}, (), False),
        ({"share": True}, ("stun:stun.cloudflare.com:3478",), True),
        ({"share": True, "stun_urls": "Off"}, (), False),
        (
            {"share": True, "stun_urls": "STUN://a.test:3478, stun:[::1]"},
            ("stun:a.test:3478", "stun:[::1]"),
            False,
        ),
    ],
)
def test_only_share_names_an_outside_host_unasked_and_it_says_so(settings, urls, says_so, capsys):
    settings = Settings(host=LOOPBACK, **settings)
    assert stun_urls(settings) == urls
    announce(settings)
    assert ("stun.cloudflare.com" in capsys.readouterr().out) == says_so


@pytest.mark.parametrize(
    ("name", "value", "named"),
    [
        ("HAKO_STUN_URLS", "a.test:3478", "HAKO_STUN_URLS.*like stun:"),
        ("HAKO_TURN_URLS", "https://a.test", "HAKO_TURN_URLS.*like turn:"),
        ("HAKO_TURN_URLS", "turn:a.test:3478?transport=tcp", "HAKO_TURN_SECRET.*static-auth-secret"),
    ],
)
def test_a_setting_that_cannot_work_is_named(monkeypatch, name, value, named):
    monkeypatch.setenv(name, value)
    with pytest.raises(ProblemError, match=named):
        read_settings()


def send_through(relay, peer, life=600):
    """coturn's own client, with credentials from Hako, sends to a socket of the test's."""
    [server] = ice_servers(Settings(**relay.settings), "somebody", int(time.time()) + life)
    client = [require("turnutils_uclient", "`apt install coturn`"), "-v", "-c", "-n", 1, "-L", LOOPBACK]
    client += ["-u", server.username, "-w", server.credential, "-p", relay.port]
    return Process([*client, "-e", LOOPBACK, "-r", peer.getsockname()[1], LOOPBACK])


@pytest.fixture
def peer():
    with socket.socket(type=socket.SOCK_DGRAM) as peer:
        peer.bind((LOOPBACK, 0))
        peer.settimeout(PATIENCE)
        yield peer


def test_a_relay_that_allows_loopback_reaches_the_peer_until_the_credentials_expire(tmp_path, peer):
    with Relay(tmp_path, *ALLOW_LOOPBACK) as relay:
        with send_through(relay, peer, life=-1) as late:
            assert late.wait() != 0
            assert "Cannot complete Allocation" in late.output
        with send_through(relay, peer):
            assert peer.recv(1000)


@pytest.mark.parametrize("flags", [(), ALLOW_LOOPBACK[:1]], ids=["as shipped", "by its list alone"])
def test_the_shipped_settings_refuse_a_private_address(tmp_path, peer, flags):
    with Relay(tmp_path, *flags) as relay, send_through(relay, peer) as client:
        assert client.wait() != 0
        assert "error 403" in client.output
    peer.setblocking(False)
    with pytest.raises(BlockingIOError):
        peer.recv(1000)


def test_the_shipped_list_covers_the_private_ranges_and_spares_the_internet():
    """By reading it: nothing is sent."""
    lines = [line.partition("=") for line in CONFIGURATION.read_text().splitlines()]
    ranges = [list(map(ip_address, ends.split("-"))) for name, _, ends in lines if name == "denied-peer-ip"]

    def denied(text):
        network = ip_network(text)
        alike = [(low, high) for low, high in ranges if low.version == network.version]
        return any(low <= network[0] and network[-1] <= high for low, high in alike)

    private = ["0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12"]
    private += ["192.168.0.0/16", "::1", "::ffff:0:0/96", "64:ff9b::/96", "fc00::/7", "fe80::/10"]
    assert [network for network in private if not denied(network)] == []
    assert not any(map(denied, ["11.0.0.1", "172.32.0.1", "2400::1"]))
    assert not any(name.startswith("allow") for name, _, _ in lines)
