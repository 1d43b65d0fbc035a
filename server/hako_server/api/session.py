"""What one socket's frames mean. Each is answered before the next is read, so answers keep their order."""

import asyncio
from typing import assert_never

from hako_server.api import incoming
from hako_server.api.bodies import decode
from hako_server.api.race import RoundTrip, credited_ms
from hako_server.errors import Code, RefusalError, too_many
from hako_server.live.deltas import Deltas
from hako_server.live.node import Node
from hako_server.live.peer import Peer
from hako_server.live.room import LiveRoom
from hako_server.room import commands as c
from hako_server.room import frames, history
from hako_server.runtime import Cancellable, digest
from hako_server.text import clean_line

HISTORY_COST = 9
SILENT_SHARE = 0.1


class Session:
    def __init__(self, node: Node, peer: Peer, code: str, address: str) -> None:
        self._node, self._peer, self._code, self._address = node, peer, code, address
        self._clock = node.runtime.clock
        self._live: LiveRoom | None = None
        self._lookup: asyncio.Task[None] | None = None
        self._bucket = node.limits.frames.single()
        self._excess = 0
        self._round_trip = RoundTrip()
        self._alarm: Cancellable = self._clock.call_later(
            node.settings.hello_seconds * SILENT_SHARE, self._silent
        )

    async def receive(self, text: str | None) -> None:
        """`None` is a binary frame."""
        try:
            self._spend(1)
            if text is None:
                raise RefusalError(Code.MALFORMED, "Frames are JSON text, not binary.")
            frame = decode(incoming.FRAMES, text, "frame")
            if self._live:
                await self._handle(self._live, frame)
            else:
                await self._hello(frame)
        except RefusalError as refusal:
            if self._live is None or self._excess > self._node.settings.frame_burst:
                self._peer.dismiss(refusal)
            else:
                self._peer.send(frames.error(refusal, incoming.id_in(text) if text else None))

    def end(self) -> None:
        self._alarm.cancel()
        if self._lookup:
            self._lookup.cancel()
        if self._live:
            self._live.part(self._peer)

    def _spend(self, cost: int) -> None:
        if self._bucket and not self._bucket.take(cost):
            self._excess += 1
            raise too_many("frames")
        self._excess = 0

    def _silent(self) -> None:
        self._alarm = self._clock.call_later(
            self._node.settings.hello_seconds * (1 - SILENT_SHARE), self._too_late
        )
        self._lookup = asyncio.create_task(self._name_a_missing_room())

    async def _name_a_missing_room(self) -> None:
        """A socket for a room that is not there is told so, even if it never says hello."""
        try:
            await self._node.room(self._code, self._address)
        except RefusalError as refusal:
            if refusal.code in (Code.NO_ROOM, Code.ROOM_BROKEN):
                self._peer.dismiss(refusal)

    def _too_late(self) -> None:
        self._peer.dismiss(RefusalError(Code.HELLO_TIMEOUT, "The first frame, hello, did not come in time."))

    async def _hello(self, frame: incoming.Frame) -> None:
        if not isinstance(frame, incoming.Hello):
            raise RefusalError(Code.MALFORMED, "The first frame must be hello.")
        self._alarm.cancel()
        peer = self._peer
        peer.token = (
            None if frame.token is None else digest(frame.token if isinstance(frame.token, str) else "")
        )
        peer.deltas = Deltas() if frame.lean else None
        peer.screen = frame.screen
        live = await self._node.room(self._code, self._address, peer.token)
        await live.admit(peer)
        self._live = live
        self._probe()

    def _probe(self) -> None:
        self._peer.send(frames.Probe(self._round_trip.probe(self._clock.monotonic())))
        self._alarm = self._clock.call_later(self._node.settings.heartbeat_seconds, self._probe)

    async def _handle(self, live: LiveRoom, frame: incoming.Frame) -> None:
        viewer, settings = self._peer.viewer, self._node.settings
        if viewer is None:
            return
        match frame:
            case incoming.Act(id, seq, action):
                if not self._node.limits.frames.take(f"{live.code}/{viewer}"):
                    raise too_many("actions from this seat")
                reaction = self._reaction(live, frame)
                await self._play(live, c.Act(viewer, id, seq, action, reaction, self._peer.token))
            case incoming.Ping():
                self._peer.send(frames.Pong())
            case incoming.Say(id, remark):
                await self._talk(live, c.Say(viewer, id, remark))
            case incoming.Chat(id, channel, text):
                text = clean_line(text, settings.max_chat_characters, settings.max_chat_bytes)
                await self._talk(live, c.Chat(viewer, id, channel, text))
            case incoming.History():
                self._spend(HISTORY_COST)
                self._peer.send(history(live.room, viewer))
            case incoming.Echo(n):
                self._round_trip.echo(n, self._clock.monotonic())
            case incoming.Voice(on):
                live.switch_voice(self._peer, on)
            case incoming.Signal():
                self._signal(live, frame)
            case incoming.Hello():
                raise RefusalError(Code.MALFORMED, "This socket has already said hello.")
            case _:
                assert_never(frame)

    def _signal(self, live: LiveRoom, frame: incoming.Signal) -> None:
        """One that is delivered counts against its own rate alone, so joining a call holds up no move."""
        if len(frame.data.encode()) > (most := self._node.settings.max_signal_bytes):
            raise RefusalError(Code.TOO_LARGE, f"A signal's data may have at most {most} bytes.")
        if not self._node.limits.signals.take(f"{live.code}/{self._peer.viewer}"):
            raise too_many("signals")
        live.call.relay(self._peer, frame.to, frame.data)
        self._spend(-1)

    def _reaction(self, live: LiveRoom, frame: incoming.Act) -> int | None:
        timer = live.room.timer
        if timer is None or not timer.race:
            return None
        return credited_ms(frame.reaction_ms, live.timers.window.elapsed * 1000, self._round_trip.ms)

    async def _talk(self, live: LiveRoom, command: c.Say | c.Chat) -> None:
        if not self._node.limits.remarks.take(f"{live.code}/{command.by}"):
            raise too_many("messages")
        await self._play(live, command)

    async def _play(self, live: LiveRoom, command: c.Attempt) -> None:
        """A committed move's frames have gone to the whole room already."""
        taken = await live.play(command, self._peer)
        if taken.row is None:
            self._peer.send(*taken.frames[command.by])
