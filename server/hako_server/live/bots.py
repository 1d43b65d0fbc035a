"""Plays one room's bots, at a pace that depends on no secret.

A step that nobody outside the bot's side observes is committed at once. A move that others do see waits
until a fixed time after the last public one, so any number of secret steps take the same time.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from math import ceil
from typing import Any

from hako_engine.game import Choice
from hako_server.live.services import Services
from hako_server.live.thinking import Question
from hako_server.room import PUBLIC, Room, Step
from hako_server.room.commands import BotMove, BotTurn
from hako_server.room.decide import bot_turn

logger = logging.getLogger(__name__)

RETHINKS = 3
RETRY_SECONDS = 5
SECRET_WAIT_BEATS = 2
"""A side's secret steps get more time than one open move, so that all their thinking fits in it."""


@dataclass
class _Mind:
    room: Room
    """The latest. The bot itself is given only what `_think` takes from it."""
    unread: list[Any]
    memory: bytes | None = None
    turn: BotTurn | None = None
    task: asyncio.Task[None] | None = field(default=None, repr=False)

    def interrupt(self) -> None:
        if self.task:
            self.task.cancel()
        self.turn = self.task = None


class Bots:
    def __init__(self, services: Services, submit: Callable[[BotMove], Awaitable[Step]]) -> None:
        self._services, self._submit = services, submit
        self._clock = services.runtime.clock
        self._minds: dict[int, _Mind] = {}
        self._beat = self._window_opened = self._clock.monotonic()

    def observe(self, before: Room, taken: Step) -> None:
        if before.prompt != taken.room.prompt or _a_bot_moved_in_public(before, taken.room):
            self._beat = self._clock.monotonic()
        if before.timer != taken.room.timer:
            self._window_opened = self._clock.monotonic()
        for seat, mind in self._minds.items():
            mind.unread += taken.observed.get(seat, ())

    def follow(self, room: Room) -> None:
        """Sets each bot thinking that is waited for, and stops each whose prompt has closed."""
        for seat, mind in list(self._minds.items()):
            if not room.playing or mind.room.game_number != room.game_number or not room.players[seat].bot:
                self._minds.pop(seat).interrupt()
        if not (match := room.playing):
            return
        for seat, player in enumerate(room.players):
            if not player.bot:
                continue
            if not self._minds:
                self._beat = self._clock.monotonic()
            if seat not in self._minds:
                self._minds[seat] = _Mind(room, match.chronicle.events(seat, room.game.event_type))
            mind = self._minds[seat]
            mind.room = room
            legal = room.game.legal(match.state, seat)
            turn = bot_turn(room, player) if legal else None
            if turn != mind.turn:
                mind.interrupt()
                if turn:
                    mind.turn = turn
                    mind.task = asyncio.create_task(self._play(seat, mind, turn))

    def stop(self) -> None:
        while self._minds:
            self._minds.popitem()[1].interrupt()

    async def _play(self, seat: int, mind: _Mind, turn: BotTurn) -> None:
        """Cancelled as soon as the turn is over, so it gets past a commit only if that was refused.

        A person's move out of turn can overtake a choice, so a refusal is first met by choosing again.
        """
        try:
            for _ in range(RETHINKS):
                await self._commit(mind.room, seat, turn, await self._think(seat, mind))
            logger.warning("A bot's choice was not accepted.", extra={"room": mind.room.code})
        except Exception:
            logger.exception("A bot failed to choose.", extra={"room": mind.room.code})
        while match := mind.room.match:
            default = match.game.safe_default(match.state, seat, self._services.runtime.rng)
            await self._commit(mind.room, seat, turn, Choice(default))
            await self._until(self._clock.monotonic() + RETRY_SECONDS)

    async def _think(self, seat: int, mind: _Mind) -> Choice[Any]:
        room = mind.room
        assert room.match
        game, state, events = room.game, room.match.state, tuple(mind.unread)
        question = Question(
            game=game.id,
            level=str(room.players[seat].bot),
            seat=seat,
            memory=mind.memory,
            events=events,
            view=game.view(state, seat),
            legal=game.legal(state, seat),
            seed=self._services.runtime.rng.getrandbits(64),
            people=[other for other, player in enumerate(room.players) if not player.bot],
        )
        choice, mind.memory = await self._services.thinkers.ask(question)
        del mind.unread[: len(events)]
        return choice

    async def _commit(self, room: Room, seat: int, turn: BotTurn, choice: Choice[Any]) -> None:
        assert room.match
        player, settings = room.players[seat].id, self._services.settings
        if room.timer and room.timer.race and choice.reaction_ms is not None:
            await self._until(self._window_opened + choice.reaction_ms / 1000 * settings.time_scale)
        elif settings.bot_seconds:
            early = await self._submit(BotMove(player, turn, choice, only_if_unseen=True))
            if not early.held_back:
                return
            beats = SECRET_WAIT_BEATS if room.match.wait.side and not room.timer else 1
            delay = beats * settings.bot_seconds * room.game.bot_beat(room.options)
            if room.timer:  # Or a short window would close before the bot had answered.
                delay = min(delay, room.timer.seconds / 2)
            await self._until(self._next_beat(delay))
        await self._submit(BotMove(player, turn, choice))

    def _next_beat(self, seconds: float) -> float:
        """Thinking that overruns waits for a whole further delay, so that its length is not on show."""
        return self._beat + seconds * max(1, ceil((self._clock.monotonic() - self._beat) / seconds))

    async def _until(self, due: float) -> None:
        rung = asyncio.Event()
        alarm = self._clock.call_later(max(0, due - self._clock.monotonic()), rung.set)
        try:
            await rung.wait()
        finally:
            alarm.cancel()


def _a_bot_moved_in_public(before: Room, after: Room) -> bool:
    return before.cursors[PUBLIC] != after.cursors[PUBLIC] and any(
        bot_turn(before, player) != bot_turn(after, player) for player in after.players if player.bot
    )
