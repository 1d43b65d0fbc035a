"""`--share` against a stand-in. The PATH of these servers holds nothing else, so no real tunnel can open,
and their resolver knows only the stand-in's names."""

import os
import signal
import sys
from contextlib import suppress
from urllib.parse import urlsplit

import httpx
import pytest

from tests.support.client import Table, get, post
from tests.support.cloudflared import NAME_DELAY
from tests.support.server import Server, run_hako
from tests.support.tools import ROOT, posix_only
from tests.support.waiting import LOOPBACK, is_listening, wait_until

pytestmark = posix_only
PUBLIC = "This server is now public"
STOPPED = "The link has stopped working"


class Cloudflare:
    def __init__(self, folder, database, stack):
        self.folder, self.database, self.stack = folder, database, stack
        self.runs_file = folder / "runs"
        self.runs_file.touch()
        program = folder / "cloudflared"
        program.write_text(
            f'#!/bin/sh\ncd "{ROOT}" && exec "{sys.executable}" -m tests.support.cloudflared "$@"'
        )
        program.chmod(0o755)

    @property
    def runs(self):
        return [(int(pid), link) for pid, link in map(str.split, self.runs_file.read_text().splitlines())]

    @property
    def lookups(self):
        return (self.folder / "lookups").read_text().split()

    def set_network(self, network):
        (self.folder / "next").write_text(network)
        (self.folder / "next").replace(self.folder / "network")

    def server(self, network="working", **settings):
        self.set_network(network)
        (self.folder / "lookups").touch()
        env = dict.fromkeys(["PATH", "HOME", "XDG_DATA_HOME", "TMPDIR", "STAND_IN"], str(self.folder))
        times = {"share_keep_seconds": 120, "share_name_seconds": NAME_DELAY, "share_probe_seconds": 0.2}
        server = Server(
            self.database,
            "--share",
            command=[sys.executable, "-m", "tests.support.resolver"],
            cwd=ROOT,
            env=env | {"no_proxy": "*"},
            **{"cloudflared": None, **times, **settings},
        )
        self.stack.callback(server.close)
        return server

    def share(self, server):
        """Starts the server, and returns the link that it announces."""
        server.launch().wait_for_output(PUBLIC)
        link = self.runs[-1][1]
        assert server.output.rpartition("Share this link: ")[2].split()[0] == link
        return link

    def sees_probes(self, server):
        """Waits for more of them than it takes to give a link up."""
        enough = len(self.lookups) + 5
        server.wait_for(lambda: len(self.lookups) >= enough, "more tries of the link")

    def end_all(self):
        for pid, link in self.runs:
            if is_open(link):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)


def is_open(link):
    return is_listening(urlsplit(link).port)


def by_number(link):
    """The link for this process, which must not look up its name."""
    return f"http://{LOOPBACK}:{urlsplit(link).port}"


@pytest.fixture
def cloudflare(tmp_path, sqlite_url, stack):
    cloudflare = Cloudflare(tmp_path, sqlite_url, stack)
    stack.callback(cloudflare.end_all)
    return cloudflare


def invitation(server):
    return post(f"{server.url}/api/rooms", {"game": "huhuuh"}).json()


def test_without_cloudflared_it_says_how_to_install_it(sqlite_url):
    ended = run_hako("serve", "--share", database=sqlite_url, port=0)
    assert ended.returncode == 1
    assert "is not on the PATH.\nTo install it:" in ended.stderr


def test_the_link_is_in_every_invitation_and_outlives_a_stop_and_a_crash(cloudflare, stack):
    server = cloudflare.server()
    link = cloudflare.share(server)
    room = invitation(server)
    assert room["join_url"] == f"{link}/r/{room['code']}"
    assert get(f"{server.url}/api/rooms/{room['code']}").json()["reach"] == "anywhere"

    table = stack.enter_context(Table(by_number(link), 2, "huhuuh").start())
    for end in (server.stop, server.kill):
        table.play(moves=3)
        end()
        assert cloudflare.share(server) == link
        table.reconnect()
    assert table.play()["result"]
    assert len(cloudflare.runs) == 1
    assert set(cloudflare.lookups) == {"found"}
    assert "has not been tried" not in server.output


def test_a_kept_tunnel_does_not_expose_a_server_that_is_not_shared(cloudflare, serve, sqlite_url):
    server = cloudflare.server()
    link = cloudflare.share(server)
    server.stop()
    assert "It stays the same if you use --share again within 2 minutes" in server.output
    private = serve(sqlite_url, port=server.port)
    assert get(f"{private.url}/healthz").status_code == 200
    assert is_open(link)
    with pytest.raises(httpx.TransportError):
        get(f"{by_number(link)}/healthz")


def test_a_tunnel_that_nobody_comes_back_for_is_closed(cloudflare):
    server = cloudflare.server(share_keep_seconds=0.2)
    link = cloudflare.share(server)
    server.kill()
    wait_until(lambda: not is_open(link), "cloudflared to end")


def test_a_lost_tunnel_is_replaced_while_the_server_runs(cloudflare):
    server = cloudflare.server()
    cloudflare.share(server)
    for links, loss in enumerate(["revoked", "stuck", "killed"], start=2):
        pid, old = cloudflare.runs[-1]
        if loss == "killed":
            os.kill(pid, signal.SIGKILL)
        else:
            (cloudflare.folder / f"{loss}-{pid}").touch()
        server.wait_for(lambda links=links: server.output.count(PUBLIC) == links, f"a link after {loss}")
        assert invitation(server)["join_url"].startswith(cloudflare.runs[-1][1])
        wait_until(lambda old=old: not is_open(old), "the old cloudflared to end")
    assert len(cloudflare.runs) == 4
    assert "The tunnel has closed" in server.output


def test_the_link_outlasts_a_full_tunnel_and_a_spell_offline(cloudflare):
    server = cloudflare.server()
    link = cloudflare.share(server)
    cloudflare.set_network("full")
    cloudflare.sees_probes(server)
    assert STOPPED not in server.output

    cloudflare.set_network("offline")
    server.wait_for_output("No tunnel yet")
    assert not invitation(server)["join_url"].startswith(link)
    cloudflare.set_network("working")
    server.wait_for_output(f"The link works again: {link}")
    assert invitation(server)["join_url"].startswith(link)


def test_a_name_that_only_this_computer_cannot_find_ends_no_healthy_tunnel(cloudflare):
    (cloudflare.folder / "deaf").touch()
    server = cloudflare.server()
    link = cloudflare.share(server)
    server.wait_for_output(f"Here, open {server.url}")
    cloudflare.sees_probes(server)
    assert STOPPED not in server.output
    assert invitation(server)["join_url"].startswith(link)

    (cloudflare.folder / f"revoked-{cloudflare.runs[0][0]}").touch()
    server.wait_for_output(STOPPED)


@pytest.mark.parametrize(
    ("network", "cause"),
    [
        ("offline", "no such host"),
        ("firewall", "The tunnel did not open"),
        ("blocked", "The tunnel did not open"),
    ],
)
def test_a_link_that_does_not_work_is_never_announced(cloudflare, network, cause):
    server = cloudflare.server(network, share_wait_seconds=60 if network == "offline" else 3).launch()
    assert server.wait() == 1
    assert cause in server.output
    assert "http://" not in server.output
    assert "Traceback" not in server.output
    assert "missing" not in cloudflare.lookups
    wait_until(lambda: not any(is_open(link) for _, link in cloudflare.runs), "cloudflared to end")
