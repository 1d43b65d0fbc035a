"""Time, luck and secrets: all that a node takes from the outside world, so that a test can supply its own."""

import asyncio
import hashlib
import re
import secrets
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Protocol

CODE_LETTERS = "BCDFGHJKLMPQRSTWXZ"
"""No vowels, so that no code is a word; and no N or V, which are misheard as M and B."""
CODE_LENGTH = 5


class Cancellable(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> float:
        """Seconds since 1970, for what is stored."""
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Cancellable:
        return asyncio.get_running_loop().call_later(seconds, callback)


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


@dataclass(frozen=True)
class Runtime:
    clock: Clock = field(default_factory=Clock)
    rng: Random = field(default_factory=SystemRandom)
    new_code: Callable[[], str] = _new_code
    new_secret: Callable[[], str] = secrets.token_urlsafe


def read_code(typed: str) -> str | None:
    """A room code as it is stored, if this can be one."""
    code = re.sub(r"[\s\-\u2010-\u2015\u2212]", "", typed).upper()
    return code if re.fullmatch(r"[A-Z0-9]{1,16}", code) else None


def digest(*parts: str) -> str:
    """Secrets are long and random, so one plain hash is enough."""
    hashed = hashlib.sha256("\0".join(parts).encode(errors="replace")).digest()
    return urlsafe_b64encode(hashed).rstrip(b"=").decode()
