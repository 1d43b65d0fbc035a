"""A visitor who is asked: what it answers, which orders it takes, and how it carries them out."""

from collections.abc import Sequence
from functools import cached_property

from hako_engine.hako_onna import actions as a
from hako_engine.hako_onna import phases
from hako_engine.hako_onna.actions import Action
from hako_engine.hako_onna.asks import OpenAsk, Response
from hako_engine.hako_onna.bots import telling
from hako_engine.hako_onna.bots.obliging import Obliging, shunned
from hako_engine.hako_onna.bots.outlook import Outlook
from hako_engine.hako_onna.events.remarks import CLUES
from hako_engine.hako_onna.names import TAKEABLE, Room, Shadow, Tile, room_of

TOO_RISKY = 0.4
"""The chance of dying from which it refuses. That is more than it would take unasked."""


class Errands(Obliging):
    def __init__(self, outlook: Outlook, legal: Sequence[Action]) -> None:
        super().__init__(outlook.view, legal)
        self.outlook, self.mind = outlook, outlook.mind

    @property
    def gift(self) -> a.Give | None:
        """What it was asked for, if it can hand that over now."""
        if self.errand and self.errand.want == "give" and (tile := self._tile(self.errand)):
            return give if (give := a.Give(tile, self.errand.seat)) in self.legal else None
        return None

    # Answering.

    def consider(self, ask: OpenAsk) -> Response:
        if ask.want in ("know", "what_there"):
            response, told = telling.answer(self.mind, self.view, ask)
            self.told += told
            return response
        if refusal := self._why_not(ask):
            if refusal == "searched":
                self.told += telling.what_lies_in(self.mind, self.view, telling.shadows_at(self.mind, ask))
            return refusal
        if self.outlook.room not in self._distances(ask):
            return "barred"
        is_at_hand = ask.want == "give" and self._room(ask) == self.outlook.room
        is_bound = self.view.ringing or "main" in self.view.reasons
        return "forced" if is_bound and not is_at_hand else "will"

    def _why_not(self, ask: OpenAsk) -> Response | None:
        outlook, room = self.outlook, self._room(ask)
        if ask.want == "give":
            if not (tile := self._tile(ask)):
                return "not_held"
            if tile == "mary" and self.view.cursed == outlook.seat:
                return "pinned"
            return "busy" if self._is_nearer_a_win(ask, tile) else None
        if ask.want == "meet" and room == outlook.room == self.mind.rooms[ask.seat]:
            return "here"
        if self._wins and room not in map(room_of, self._wins):
            return "busy"
        if ask.want == "meet":
            return "too_risky" if outlook.behind_you(room) >= TOO_RISKY else None
        if not (shadows := self._worth_a_peek(ask)):
            return "searched"
        return "too_risky" if min(map(outlook.risk, shadows)) >= TOO_RISKY else None

    @cached_property
    def _wins(self) -> list[Shadow]:
        return self._wins_with(self.outlook.held)

    def _wins_with(self, tiles: Sequence[Tile]) -> list[Shadow]:
        goals = self.outlook.goals
        return [shadow for shadow in goals.winning(tiles) if goals.places.get(shadow) in goals.needed]

    def _is_nearer_a_win(self, ask: OpenAsk, tile: Tile) -> bool:
        """With the tile, than the asker is; or with another, and the asker is not here."""
        here, there = self.outlook.room, self.mind.rooms[ask.seat]
        if wins := self._wins_with([tile]):
            distance = self.mind.distances[room_of(wins[0])]
            return distance[here] < distance[there]
        return bool(self._wins) and here != there

    def _tile(self, ask: OpenAsk) -> Tile | None:
        """Unless one is named, the most useful."""
        held = [tile for tile in self.outlook.held if ask.tile in (tile, None)]
        return max(held, key=lambda tile: (tile in self.outlook.precious, tile not in CLUES), default=None)

    def _room(self, ask: OpenAsk) -> Room:
        return room_of(ask.place) if ask.place else self.mind.rooms[ask.seat]

    def _distances(self, ask: OpenAsk) -> dict[Room, int]:
        return self.outlook.house.distances(self._room(ask), self.view.table.barrier)

    def _worth_a_peek(self, ask: OpenAsk) -> list[Shadow]:
        """What it has not seen for itself, or could take or use. It does not go by hearsay."""
        book, wishes = self.mind.book, self.outlook.goals.wishes(self.outlook.held)

        def is_worth_it(shadow: Shadow) -> bool:
            mark = book.marks.get(shadow)
            return not mark or mark.doubtful or mark.tile in TAKEABLE or shadow in wishes

        barred = shunned(self.view) | book.bare
        return [s for s in telling.shadows_at(self.mind, ask) if s not in barred and is_worth_it(s)]

    # Acting.

    def serves(self, errand: OpenAsk, action: Action) -> bool:
        outlook, distance = self.outlook, self._distances(errand)
        if outlook.room not in distance:
            return not isinstance(action, a.Give)
        match action:
            case a.Pass():
                return bool(self.view.sound.chance and outlook.behind_you(outlook.room))
            case a.Give():
                return errand.want != "give" or action == self.gift
            case _ if not isinstance(self.view.phase, phases.Acting):
                return True
            case a.Go(room) | a.Step(room):
                is_nearer = distance[room] < distance[outlook.room]
                return is_nearer and (isinstance(action, a.Step) or a.Step(room) not in self.legal)
            case _ if distance[outlook.room]:
                return False
            case a.Peek(shadow) if errand.want == "search":
                return shadow == min(self._worth_a_peek(errand), key=outlook.risk)
        return errand.want != "search"

    def trespasses(self, ask: OpenAsk, action: Action) -> bool:
        """It leaves a room that it is to keep away from."""
        if isinstance(action, a.Go | a.Step):
            return action.room == ask.place
        if isinstance(action, a.Peek | a.Strike) and action.shadow == ask.place:
            return True
        return self.outlook.room == ask.place and isinstance(action, a.MainAction)
