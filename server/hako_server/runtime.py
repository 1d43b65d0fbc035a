"""Time, luck and secrets: all that a node takes from the outside world, so that a test can supply its own."""

import asyncio
import hashlib
import secrets
import time
import unicodedata
from base64 import urlsafe_b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Protocol
from urllib.parse import unquote

import regex

CODE_LETTERS = "BCDFGHJKLMPQRSTWXZ"
"""No vowels, so that no code is a word; and no N or V, which are misheard as M and B."""
CODE_LENGTH = 5

_RUDE = regex.compile(
    "BDSM|BJ|BLLS|BSTD|BTCH|CCK|CLT|CRP|DCK|DLD|DMB|DTF|F[CK]?K|FFS|FG[GST]|FML|GTF|HH|HJ|HTLR|JPS|JWS|JZ[MZ]|KKK|KMS|KZ"
    "|MLF|MTHF|PHC?K|PRC?K|RPST|RTR?D|SCK|SHT|SL[GT]|SPRM|SPZ|SS|STD|STF|SX|TTS|TWT|WHR|WTF|XXX"
)
"""Swearing, slurs and Nazi initials, as they are written without vowels."""
_UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_CODE_IN_LINK = regex.compile(r"(?:/R/|[?&]CODE=)([A-Z0-9]{1,16})(?![A-Z0-9])")
_OTHER_LINK = regex.compile(r"HTTPS?://\S*")
_CODE_AMONG_WORDS = regex.compile(rf"(?<![A-Z0-9])[{CODE_LETTERS}]{{{CODE_LENGTH}}}(?![A-Z0-9])")
_FILLER = regex.compile(r"[\s\p{Punctuation}\p{Symbol}\u30fc]")
"""A Japanese keyboard's hyphen key makes U+30FC."""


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
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        if not _RUDE.search(code):
            return code


@dataclass(frozen=True)
class Runtime:
    clock: Clock = field(default_factory=Clock)
    rng: Random = field(default_factory=SystemRandom)
    new_code: Callable[[], str] = _new_code
    new_secret: Callable[[], str] = secrets.token_urlsafe


def read_code(typed: str) -> str | None:
    """The room code, as it is stored, in what somebody typed or pasted: the code, a link or a whole message.

    `None` if there is none, or more than one.
    """
    text = _UNSEEN.sub("", unicodedata.normalize("NFKC", unquote(typed))).upper()
    found: list[str] = _CODE_IN_LINK.findall(text) or _CODE_AMONG_WORDS.findall(_OTHER_LINK.sub("", text))
    code, *others = set(found) or {_FILLER.sub("", text)}
    return code if not others and regex.fullmatch(r"[A-Z0-9]{1,16}", code) else None


def digest(*parts: str) -> str:
    """Secrets are long and random, so one plain hash is enough."""
    hashed = hashlib.sha256("\0".join(parts).encode(errors="replace")).digest()
    return urlsafe_b64encode(hashed).rstrip(b"=").decode()
