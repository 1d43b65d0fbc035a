"""Wording, from the i18next JSON v4 files that the browser reads too."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hako_web.folders import ROOT, GameFolder

ENGLISH = "en"
LANGUAGES = tuple(sorted(file.stem for file in (ROOT / "locales").glob("*.json")))
PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}")


@dataclass(frozen=True)
class Catalogue:
    messages: Mapping[str, str]

    def __call__(self, key: str, **values: object) -> str:
        return PLACEHOLDER.sub(lambda match: str(values[match[1]]), self.messages[key])

    def __contains__(self, key: str) -> bool:
        return key in self.messages


def read_messages(folder: Path, language: str) -> dict[str, str]:
    file = folder / "locales" / f"{language}.json"
    return dict(json.loads(file.read_bytes())) if file.is_file() else {}


@cache
def catalogue(language: str, game: str | None = None) -> Catalogue:
    """The game's messages over the shell's, and the language's over English."""
    folders = [ROOT, GameFolder(game).path] if game else [ROOT]
    messages: dict[str, str] = {}
    for layer in (ENGLISH, language):
        for folder in folders:
            messages |= read_messages(folder, layer)
    if language != ENGLISH:
        own = {key for folder in folders for key in read_messages(folder, language)}
        messages = {key: text for key, text in messages.items() if key in own or not _outdone(key, own)}
    return Catalogue(messages)


def _outdone(key: str, translated: set[str]) -> bool:
    """An English singular, in a language that needs only the `_other` form."""
    return key.endswith("_one") and key.removesuffix("_one") + "_other" in translated


def choose_language(*wishes: str | None) -> str:
    """The first of our languages named in the wishes, each a tag or a whole Accept-Language header."""
    for wish in filter(None, wishes):
        for tag in wish.lower().split(","):
            if (language := re.split("[-;]", tag.strip())[0]) in LANGUAGES:
                return language
    return ENGLISH
