"""One whole game, written out for a person to review: `transcript.txt`.

After a deliberate change to the rules, rewrite it with `python -m tests.engine.hako_onna.test_transcript`
and read the difference.
"""

from pathlib import Path
from random import Random

import msgspec

from hako_engine.hako_onna.events.her_turn import EyesOpened, HerTurnBegan
from hako_engine.hako_onna.events.setup import Began
from hako_engine.hako_onna.events.turns import Prompted, TurnBegan
from hako_engine.hako_onna.game import HakoOnna
from tests.engine.hako_onna.random_play import pick

TRANSCRIPT = Path(__file__).with_name("transcript.txt")
SEED = 476
GAME = HakoOnna()
NAMES = ("ghost", "a", "b", "c")
SEAT_FIELDS = ("seat", "to", "giver", "ghost", "first", "ghosts", "asked", "winners")
LEFT_OUT = {Began: ("values", "options", "items"), EyesOpened: ("table",)}


def words(value, seats=False):
    if isinstance(value, dict):
        kind = [value["type"]] if "type" in value else []
        fields = [(name, field) for name, field in value.items() if name not in ("type", "witnesses")]
        return " ".join(
            [
                *kind,
                *(
                    f"{name}={nested(field, name in SEAT_FIELDS)}"
                    for name, field in fields
                    if field not in (None, {}, ()) and field is not False
                ),
            ]
        )
    if isinstance(value, tuple | list):
        return ",".join(words(member, seats) for member in value)
    return NAMES[value] if seats else str(value)


def nested(value, seats):
    return f"({words(value)})" if isinstance(value, dict) else words(value, seats)


def audience(state, event):
    if GAME.observe(state, event, None):
        return "all"
    return "+".join(name for seat, name in enumerate(NAMES) if GAME.observe(state, event, seat)) or "nobody"


def transcript(seed=SEED):
    rng = Random(seed)
    options = {**GAME.default_options(), "house": "classic", "pace": "untimed"}
    events, state = GAME.start(len(NAMES), options, (0,), rng), None
    lines = ["Each action is followed by its events, and by who observes each."]
    for _ in range(200):
        for event in events:
            state = GAME.evolve(state, event) if state else GAME.begin(event)
            fields = {
                k: v for k, v in msgspec.to_builtins(event).items() if k not in LEFT_OUT.get(type(event), ())
            }
            if not isinstance(event, Prompted):
                gap = "\n" if isinstance(event, TurnBegan | HerTurnBegan) else ""
                lines.append(f"{gap}    {audience(state, event):<10} {words(fields)}")
        if state.outcome:
            break
        seat = next(seat for seat in range(len(NAMES)) if GAME.legal(state, seat))
        action = pick(GAME.legal(state, seat), rng)
        lines.append(f"{NAMES[seat]}: {words(msgspec.to_builtins(action))}")
        events = GAME.decide(state, seat, action, rng)
    return "\n".join(lines) + "\n"


def test_the_game_is_played_as_reviewed():
    assert transcript() == TRANSCRIPT.read_text("utf-8")


if __name__ == "__main__":
    TRANSCRIPT.write_text(transcript(), "utf-8")
