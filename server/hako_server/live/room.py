"""A room that this node holds in memory, with its sockets, timers and bots."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Protocol

from hako_server.errors import Code, RefusalError, unavailable
from hako_server.live.alarm import Alarm
from hako_server.live.audience import Audience
from hako_server.live.bots import Bots
from hako_server.live.journal import Job, Journal
from hako_server.live.peer import REJOIN, RESTART, Peer
from hako_server.live.services import Services
from hako_server.live.timers import Timers
from hako_server.room import PUBLIC, Room, Step, frames, resync
from hako_server.room import commands as c

Failed = Callable[[RefusalError], None]


class Owner(Protocol):
    def forget(self, live: "LiveRoom") -> None: ...

    def presence_changed(self, live: "LiveRoom") -> None: ...

    def committed(self, live: "LiveRoom") -> None: ...


class LiveRoom:
    def __init__(self, code: str, services: Services, owner: Owner) -> None:
        self.code = code
        self.audience = Audience()
        self.journal = Journal(code, services, self.audience.peers, self)
        self.timers = Timers(services.settings, services.runtime.clock, self._submit)
        self._services, self._owner = services, owner
        self._bots = Bots(services, self.journal.put)
        self._unload = Alarm(services.runtime.clock)
        self._presence = frames.Presence()
        self._leads = self._over = False
        self._checks = 0
        self._hopeful: set[Failed] = set()
        """Whoever waits for a job, and must be told if it will never be done."""
        self._idle()

    # What callers ask for.

    async def ask(self, command: c.Command | None = None) -> Room:
        """The room once the command is committed; with none, as it is stored now."""
        answer: asyncio.Future[Step | RefusalError] = asyncio.get_running_loop().create_future()

        def settle(result: Step | RefusalError) -> None:
            if not answer.done():
                answer.set_result(result)

        job = self.attempt(command, settle, settle)
        try:
            result = await asyncio.wait_for(answer, self._services.settings.database_wait_seconds)
        except TimeoutError:
            raise unavailable() from None
        finally:
            job.wanted = False
            self._hopeful.discard(settle)
        if isinstance(result, RefusalError):
            raise result
        if result.refusal:
            raise result.refusal
        return result.room

    def admit(self, peer: Peer, answered: Callable[[RefusalError | None], None]) -> None:
        """Sends the peer its view, or hands `answered` the reason why not."""

        def enter(taken: Step) -> None:
            try:
                if not peer.close_code:
                    self._enter(taken.room, peer)
            except RefusalError as refusal:
                answered(refusal)
            else:
                answered(None)

        def arrive(taken: Step) -> None:
            if peer.token and taken.room.former_holder(peer.token):
                self.attempt(c.Restore(peer.token), enter, answered)
            else:
                enter(taken)

        self.attempt(None, arrive, answered)

    def attempt(self, command: c.Command | None, done: Callable[[Step], None], failed: Failed) -> Job:
        """Exactly one of `done` and `failed` is called, unless the job is given up."""

        def finish(taken: Step) -> None:
            self._hopeful.discard(failed)
            done(taken)

        self._hopeful.add(failed)
        self.journal.put(job := Job(command, finish))
        return job

    def part(self, peer: Peer) -> None:
        if self.audience.remove(peer):
            self._owner.presence_changed(self)
            self._company_changed()

    def check(self) -> None:
        """Another node may have moved. A check that is under way may be too early, so a second one waits."""

        def checked(_: Step) -> None:
            self._checks -= 1

        if self._checks < 2:
            self._checks += 1
            self.journal.put(Job(None, checked))

    def hear_of(self, elsewhere: Mapping[str, frames.Presence]) -> None:
        if elsewhere != self.audience.elsewhere:
            self.audience.elsewhere = elsewhere
            self._company_changed()

    # What the journal reports.

    def moved(self, before: Room, taken: Step, job: Job | None) -> None:
        """Of a seat's sockets, only the one that asked gets the `ack`."""
        asker = job.asker if job else None
        room = taken.room
        for viewer, sent in taken.frames.items():
            acked = isinstance(sent[-1], frames.Ack)
            for peer in self.audience.peers.get(viewer, ()):
                peer.send(*(sent[:-1] if acked and peer is not asker else sent))
        if job:
            self._owner.committed(self)
        self._bots.observe(before, taken)
        if before.members != room.members:
            self._members_changed(room)
        elif self.audience.peers:
            self._follow_game(room)

    def ended(self, refusal: RefusalError | None) -> None:
        self._over = True
        self._owner.forget(self)
        self._unload.clear()
        self.timers.stop()
        self._bots.stop()
        for tell in list(self._hopeful):
            tell(refusal or unavailable())
        for peer in self.audience:
            self.audience.remove(peer)
            if refusal:
                peer.dismiss(refusal)
            peer.close(RESTART)
        self._owner.presence_changed(self)

    # The rest.

    def _submit(self, command: c.Command) -> None:
        self.journal.put(Job(command, self._rung if isinstance(command, c.Expire) else None, confirm=False))

    def _rung(self, taken: Step) -> None:
        """A window whose expiry was refused runs again, rather than staying open for ever."""
        if taken.refusal and self.audience.peers:
            self.timers.window.clear()
            self._follow_game(taken.room)

    def _enter(self, room: Room, peer: Peer) -> None:
        viewer = self._identify(room, peer)
        peer.send(*resync(room, viewer))
        running = self.timers.window.subject is not None
        presence = self._presence
        self.audience.add(peer, viewer)
        self._owner.presence_changed(self)
        self._company_changed()
        if presence == self._presence:
            peer.send(frames.encode(presence))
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
            raise RefusalError(Code.BAD_TOKEN, "That token opens no seat in this room.")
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
        room = self.journal.room
        if room is None or self._over:
            return
        presence = self.audience.everywhere
        if presence != self._presence:
            self._presence = presence
            self.audience.broadcast(frames.encode(presence))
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
        if self.journal.busy:
            self._idle()
        else:
            self.ended(None)
