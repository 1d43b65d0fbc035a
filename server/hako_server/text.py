"""Players' own words: names and chat lines, in any script."""

import unicodedata
from functools import cache

import regex
from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

from hako_server.errors import Code, RefusalError

_CHARACTER = regex.compile(r"\X")
_UNSAFE = regex.compile(r"[\p{Cc}\p{Cs}]")
_DIRECTION_MARK = regex.compile(r"\p{Bidi_Control}")
"""Phones wrap copied names and numbers in these. Left in, they would turn the text around back to front."""
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\s\u2800]")
_TOWER = regex.compile(r"\p{M}{9}")


def clean_name(text: str, characters: int, size: int) -> str:
    return _clean(text, characters, size, Code.BAD_NAME, "A name")


def clean_line(text: str, characters: int, size: int) -> str:
    return _clean(text, characters, size, Code.BAD_TEXT, "A chat line")


def _clean(text: str, characters: int, size: int, code: Code, what: str) -> str:
    text = " ".join(_DIRECTION_MARK.sub("", text).split())
    if _UNSAFE.search(text) or _TOWER.search(text):
        raise RefusalError(code, f"{what} cannot hold control characters or a tower of accents.")
    text = unicodedata.normalize("NFC", text)
    if not _INVISIBLE.sub("", text):
        raise RefusalError(code, f"{what} cannot be empty.")
    if len(text.encode()) > size or len(_CHARACTER.findall(text)) > characters:
        raise RefusalError(code, f"{what} can be at most {characters} characters long, and {size} bytes.")
    return text


def look_alike(one: str, other: str) -> bool:
    """Whether two names differ only in case, spacing, or letters that Unicode lists as confusable.

    `Ali` is like `ALI` and like `AIi`, but `Ian` is not like `Lan`.
    """
    one, other = (_INVISIBLE.sub("", unicodedata.normalize("NFKD", name)) for name in (one, other))
    return (
        _skeleton(one) == _skeleton(other)
        or _skeleton(one.casefold()).casefold() == _skeleton(other.casefold()).casefold()
    )


def _skeleton(text: str) -> str:
    return text.translate(_prototypes())


@cache
def _prototypes() -> dict[int, str]:
    """The data links each character with its prototype, both ways. A prototype has the more links."""

    def rank(text: str) -> tuple[int, int, str]:
        return len(confusables_data.get(text, ())), len(text), text

    prototypes = {}
    for key, links in confusables_data.items():
        character = _INVISIBLE.sub("", key)
        if len(character) == 1:
            prototype = max([key, *(link["c"] for link in links)], key=rank)
            prototypes[ord(character)] = _INVISIBLE.sub("", unicodedata.normalize("NFKD", prototype))
    return prototypes
