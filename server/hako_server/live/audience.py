"""Who is connected to one room: on this node, and on the others."""

from collections.abc import Iterator, Mapping

from hako_server.live.peer import Peer
from hako_server.room import PUBLIC
from hako_server.room.frames import Outgoing, Presence


class Audience:
    def __init__(self) -> None:
        self.peers: dict[str, list[Peer]] = {}
        """By viewer; no list is empty."""
        self.elsewhere: Mapping[str, Presence] = {}
        """By node."""
        self.calling: dict[str, str | None] = {}
        """Who has joined the call and not left it, and by which token. Their next device joins by itself."""

    def __iter__(self) -> Iterator[Peer]:
        return iter([peer for peers in self.peers.values() for peer in peers])

    def add(self, peer: Peer, viewer: str) -> None:
        peer.viewer = viewer
        self.peers.setdefault(viewer, []).append(peer)

    def remove(self, peer: Peer) -> bool:
        viewer, peer.viewer = peer.viewer, None
        if viewer is None:
            return False
        self.peers[viewer].remove(peer)
        if not self.peers[viewer]:
            del self.peers[viewer]
        return True

    def broadcast(self, frame: Outgoing) -> None:
        for peer in self:
            peer.send(frame)

    @property
    def here(self) -> Presence:
        spectators = self.peers.get(PUBLIC, ())
        online = tuple(sorted(self.peers.keys() - {PUBLIC}))
        calling = tuple(id for id in online if id in self.calling)
        return Presence(online, len(spectators), sum(peer.screen for peer in spectators), calling)

    @property
    def everywhere(self) -> Presence:
        nodes = [self.here, *self.elsewhere.values()]
        return Presence(
            online=tuple(sorted({id for node in nodes for id in node.online})),
            spectators=sum(node.spectators for node in nodes),
            screens=sum(node.screens for node in nodes),
            calling=tuple(sorted({id for node in nodes for id in node.calling})),
        )

    def leads(self, node: str) -> bool:
        """Whether this node is the first of those that have a person connected."""
        has_people = len(self.peers) > (PUBLIC in self.peers)
        return has_people and all(node < other for other, there in self.elsewhere.items() if there.online)
