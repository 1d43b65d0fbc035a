"""Static files: read once, compressed once, and addressed by content so that browsers keep them for good."""

import gzip
import hashlib
import json
import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from hako_web.catalogues import LANGUAGES, catalogue
from hako_web.folders import ROOT, GameFolder

# Not `mimetypes`: on Windows it asks the registry, which may call a module text/plain.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
_STATIC_IMPORT = re.compile(rb'^(?:import|export)\s(?:[^;"]*?\sfrom\s)?"(\.[^"]+)";', re.MULTILINE)


@dataclass(frozen=True)
class Asset:
    body: bytes
    media_type: str

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.body, mtime=0)


def messages_path(language: str, game: str | None) -> str:
    return f"messages/{game}/{language}.json" if game else f"messages/{language}.json"


class Assets:
    def __init__(self, games: Iterable[str]) -> None:
        games = tuple(games)
        self._files = {
            file.relative_to(ROOT).as_posix(): Asset(file.read_bytes(), _MEDIA_TYPES[file.suffix])
            for folder in ("static", *(GameFolder(game).static for game in games))
            for file in (ROOT / folder).rglob("*")
            if file.suffix in _MEDIA_TYPES
        }
        for game in (None, *games):
            for language in LANGUAGES:
                body = json.dumps(catalogue(language, game).messages, ensure_ascii=False).encode()
                self._files[messages_path(language, game)] = Asset(body, _MEDIA_TYPES[".json"])
        digest = hashlib.sha256()
        for path, asset in sorted(self._files.items()):
            digest.update(path.encode() + asset.body)
        self.version = digest.hexdigest()[:12]
        self._imports = {
            path: [posixpath.normpath(posixpath.join(path, "..", found.decode())) for found in imports]
            for path, asset in self._files.items()
            if path.endswith(".js") and (imports := _STATIC_IMPORT.findall(asset.body))
        }

    def get(self, path: str) -> Asset | None:
        return self._files.get(path)

    def url(self, path: str) -> str:
        return f"/assets/{self.version}/{path}"

    def modules(self, entry: str) -> list[str]:
        """A module and all that it imports, to preload: found one by one, each level costs a round trip."""
        found = [entry]
        for path in found:
            found.extend(module for module in self._imports.get(path, ()) if module not in found)
        return found
