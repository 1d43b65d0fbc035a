"""A room's call: which sockets are in it, what each is told, and the signals between them.

Nothing here is stored or logged. Sound never passes through the server.
"""

from collections.abc import Callable

from msgspec.structs import asdict

from hako_server.errors import Code, RefusalError
from hako_server.live.alarm import Alarm
from hako_server.live.audience import Audience
from hako_server.live.peer import Peer
from hako_server.live.services import Services
from hako_server.network.ice import ice_servers
from hako_server.room import Room
from hako_server.room.frames import Signal, Voice
from hako_server.room.voice import admitted, hearings
from hako_server.runtime import digest


class Call:
    def __init__(self, services: Services, audience: Audience, room: Callable[[], Room]) -> None:
        self._settings, self._clock = services.settings, services.runtime.clock
        self._audience, self._room = audience, room
        self._peers: dict[str, Peer] = {}
        """By member, in the order of joining. Those who wait for a place are here too."""
        self._told: dict[str, Voice] = {}
        self._renewal = Alarm(self._clock)
        self._expires = 0

    def switch(self, peer: Peer, on: bool) -> None:
        """A member is in the call on one socket: the latest to ask."""
        room = self._room()
        member = room.member(peer.viewer)
        if member is None or member.claims:
            raise RefusalError(Code.ILLEGAL, "Only players and watchers can join the call.")
        id, former = member.id, self._peers.get(member.id)
        if on and not self._settings.voice:
            raise RefusalError(Code.ILLEGAL, "Voice is turned off on this server.")
        if on and not room.has_voice:
            raise RefusalError(Code.ILLEGAL, "Voice is off in this room until the host turns it on.")
        if not on:
            if former in (peer, None):
                self._audience.calling.pop(id, None)
                self._peers.pop(id, None)
            peer.send(Voice(state="off"))
        elif former is not peer:
            if former:
                self._peers.pop(id).send(Voice(state="moved"))
                self.follow(room)  # The others hang up on the former device.
            self._audience.calling[id] = peer.token
            self._peers[id] = peer
        if on:
            self._told.pop(id, None)
        self.follow(room)

    def relay(self, peer: Peer, to: str, data: str) -> None:
        sender = str(peer.viewer)
        told = self._told.get(sender)
        if self._peers.get(sender) is not peer or not told or to == sender or to not in told.members:
            raise RefusalError(Code.ILLEGAL, "A signal goes from one member of the call to another.")
        self._peers[to].send(Signal(sender, data))

    def follow(self, room: Room) -> None:
        """Tells each caller what has changed for them, if anything has."""
        self._peers = {id: peer for id, peer in self._peers.items() if peer.viewer}
        # Whoever is given a seat has not agreed to the call that its former holder joined.
        self._audience.calling = {
            id: token for id, token in self._audience.calling.items() if token and room.holder(token)
        }
        if not room.has_voice:
            self._audience.calling.clear()
            while self._peers:
                self._peers.popitem()[1].send(Voice(state="off"))
        if not self._peers:
            self.stop()
            return
        if self._renewal.subject is None:
            seconds = self._settings.turn_credential_seconds
            self._expires = int(self._clock.now() + seconds)
            self._renewal.set(True, seconds / 2, self._renew)
        told, self._told = self._told, self._frames(room)
        for id, frame in self._told.items():
            if frame != told.get(id):
                self._peers[id].send(frame)

    def stop(self) -> None:
        self._told = {}
        self._renewal.clear()

    def _frames(self, room: Room) -> dict[str, Voice]:
        members = admitted(room, self._peers)
        far = {id for node in self._audience.elsewhere.values() for id in node.online}
        elsewhere = tuple(sorted(far - self._audience.peers.keys()))
        frames = dict.fromkeys(filter(room.member, self._peers), Voice(state="full"))
        for id, hearing in hearings(room, members).items():
            # The relay logs its users' names, so they give away no room code.
            servers = ice_servers(self._settings, digest(room.code, id)[:16], self._expires)
            frames[id] = Voice(**asdict(hearing), ice_servers=servers, members=members, elsewhere=elsewhere)
        return frames

    def _renew(self) -> None:
        self._renewal.clear()
        self.follow(self._room())
