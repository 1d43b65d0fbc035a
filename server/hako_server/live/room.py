"""A room that this node holds in memory, with its sockets, timers and bots."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Protocol, TypeVarTuple
from weakref import WeakMethod

from hako_server.errors import Code, RefusalError, bad_token
from hako_server.live.alarm import Alarm
from hako_server.live.audience import Audience
from hako_server.live.bots import Bots
from hako_server.live.call import Call
from hako_server.live.moves import MoveQueue
from hako_server.live.peer import REJOIN, RESTART, Peer
from hako_server.live.services import Services
from hako_server.live.timers import Timers
from hako_server.room import PUBLIC, Room, Step, frames, resync
from hako_server.room import commands as c
from hako_server.room.replay import Replay

Arguments = TypeVarTuple("Arguments")

REFRESH_SECONDS = 1


class Owner(Protocol):
    def forget(self, live: "LiveRoom") -> None: ...

    def presence_changed(self, live: "LiveRoom") -> None: ...

    def committed(self, live: "LiveRoom") -> None: ...


def _weak(method: Callable[[*Arguments], None]) -> Callable[[*Arguments], None]:
    """For a part to call its room by. With no cycle, a closed room is freed without the collector."""
    reference = WeakMethod(method)

    def call(*arguments: *Arguments) -> None:
        if method := reference():
            method(*arguments)

    return call


class LiveRoom:
    def __init__(self, room: Room, services: Services, owner: Owner) -> None:
        self.code = room.code
        self.audience = Audience()
        self.moves = MoveQueue(room, services, self.audience.peers, _weak(self._publish), _weak(self._closed))
        self.timers = Timers(services.settings, services.runtime.clock, _weak(self._submit))
        self.replaying = asyncio.Lock()
        self.replays: dict[tuple[int, int | None], Replay] = {}
        """By game and seat, for the game that was last asked for."""
        self._services, self._owner = services, owner
        self._bots = Bots(services, self.moves.submit)
        self._unload = Alarm(services.runtime.clock)
        self._presence = frames.Presence()
        self._leads = False
        self._call: Call | None = None
        self._idle()

    @property
    def room(self) -> Room:
        """As last committed."""
        return self.moves.room

    @property
    def call(self) -> Call:
        """Made on first use: a room without one spends nothing on it."""
        moves = self.moves
        self._call = self._call or Call(self._services, self.audience, lambda: moves.room)
        return self._call

    # What callers ask for. Each coroutine raises a refusal if the room has closed.

    async def refresh(self, must: bool = False) -> Room:
        """The room with other nodes' moves in it.

        With all its sockets here it is unlikely to have any, so a slow database is waited for only briefly.
        """
        briefly = self.audience.peers and not self.audience.elsewhere and not must
        with suppress(TimeoutError):
            async with asyncio.timeout(REFRESH_SECONDS if briefly else None):
                await self.moves.read_stored()
        if self.moves.closed:
            raise self.moves.closed.copy()
        return self.room

    async def play(self, command: c.Command, asker: Peer | None = None) -> Step:
        """A person's command. If it makes no move, that may be because this node was behind."""
        taken = await self.moves.submit(command, asker)
        if not taken.row and await self.refresh(must=asker is None) is not taken.room:
            taken = await self.moves.submit(command, asker)
        if self.moves.closed:
            raise self.moves.closed.copy()
        if taken.refusal:
            self._services.metrics.refusals.labels(taken.refusal.code).inc()
        return taken

    async def admit(self, peer: Peer) -> None:
        """Sends the peer its view, or raises the reason why not."""
        room = await self.refresh(must=bool(peer.token and not self.room.holder(peer.token)))
        if peer.token and room.former_holder(peer.token):
            await self.play(c.Restore(peer.token))
        if not peer.close_code:
            self._enter(self.room, peer)

    def part(self, peer: Peer) -> None:
        if self.audience.remove(peer):
            self._owner.presence_changed(self)
            self._company_changed()

    def switch_voice(self, peer: Peer, on: bool) -> None:
        self.call.switch(peer, on)
        self._owner.presence_changed(self)
        self._company_changed()

    def hear_of(self, elsewhere: Mapping[str, frames.Presence]) -> None:
        if elsewhere != self.audience.elsewhere:
            self.audience.elsewhere = elsewhere
            self._company_changed()

    # What the queue reports.

    def _publish(self, before: Room, taken: Step, asker: Peer | None, ours: bool) -> None:
        """Of a seat's sockets, only the one that asked gets the `ack`."""
        room = taken.room
        if self._call:
            self._call.follow(room)  # First, so that no page shows a secret while its voice is still public.
        for viewer, sent in taken.frames.items():
            acked = isinstance(sent[-1], frames.Ack)
            for peer in self.audience.peers.get(viewer, ()):
                peer.send(*(sent[:-1] if acked and peer is not asker else sent))
        if ours:
            self._owner.committed(self)
        self._bots.observe(before, taken)
        if before.members != room.members or before.voice_allowed != room.voice_allowed:
            self._members_changed(room)
        elif self.audience.peers:
            self._follow_game(room)

    def _closed(self, refusal: RefusalError | None) -> None:
        self._owner.forget(self)
        self._unload.clear()
        self.timers.stop()
        self._bots.stop()
        if self._call:
            self._call.stop()
        for peer in self.audience:
            self.audience.remove(peer)
            if refusal:
                peer.dismiss(refusal)
            peer.close(RESTART)
        self._owner.presence_changed(self)

    # The rest.

    def _submit(self, command: c.Command) -> None:
        answer = self.moves.submit(command)
        if isinstance(command, c.Expire | c.OutOfTime):
            answer.add_done_callback(self._rung)

    def _rung(self, answer: asyncio.Future[Step]) -> None:
        """A window whose expiry was refused runs again, rather than staying open for ever."""
        if answer.result().refusal and self.audience.peers:
            self.timers.window.clear()
            self._follow_game(self.room)

    def _enter(self, room: Room, peer: Peer) -> None:
        viewer = self._identify(room, peer)
        peer.send(*resync(room, viewer))
        running = self.timers.window.subject is not None
        presence = self._presence
        self.audience.add(peer, viewer)
        self._owner.presence_changed(self)
        self._company_changed()
        if presence == self._presence:
            peer.send(presence)
        if running and (clock := self.timers.clock_frame(room, self.timers.window.elapsed)):
            peer.send(clock)

    def _identify(self, room: Room, peer: Peer) -> str:
        settings = self._services.settings
        if peer.token is None:
            if self.audience.everywhere.spectators >= settings.max_spectators:
                raise RefusalError(Code.TOO_MANY_WATCHERS, "This room has as many spectators as it can take.")
            return PUBLIC
        member = room.holder(peer.token)
        if member is None:
            raise bad_token()
        sockets = self.audience.peers.get(member.id, [])
        if len(sockets) >= settings.max_sockets_per_seat:
            oldest = sockets[0]
            self.audience.remove(oldest)
            oldest.dismiss(RefusalError(Code.TOO_MANY_SOCKETS, "This seat is open in too many places."))
        return member.id

    def _members_changed(self, room: Room) -> None:
        for peer in self.audience:
            if self._evict(room, peer):
                self.audience.remove(peer)
                self._owner.presence_changed(self)
        self._company_changed()

    def _evict(self, room: Room, peer: Peer) -> bool:
        member = room.holder(peer.token) if peer.token else None
        if peer.token is None or (member and member.id == peer.viewer):
            return False
        if member:
            peer.close(REJOIN)
        else:
            peer.dismiss(RefusalError(Code.REMOVED, "You no longer have a place in this room."))
        return True

    def _company_changed(self) -> None:
        room, presence = self.room, self.audience.everywhere
        if presence != self._presence:
            self._presence = presence
            self.audience.broadcast(presence)
        if self._call:
            self._call.follow(room)
        self._leads = self.audience.leads(self._services.node_id)
        if not self._leads:
            self._bots.stop()
        if not self.audience.peers:
            self.timers.stop()
            self._idle()
            return
        self._unload.clear()
        self.timers.follow_people(room, presence.online)
        self._follow_game(room)
        for member in room.members:
            if member.away and member.id in self.audience.peers:
                self._submit(c.Attendance(member.id, away=False))

    def _follow_game(self, room: Room) -> None:
        if self.timers.follow_game(room) and (clock := self.timers.clock_frame(room)):
            self.audience.broadcast(clock)
        if self._leads:
            self._bots.follow(room)

    def _idle(self) -> None:
        self._unload.set(True, self._services.settings.unload_seconds, self._unload_if_idle)

    def _unload_if_idle(self) -> None:
        self._unload.clear()
        if self.moves.busy:
            self._idle()
        else:
            self.moves.close()
