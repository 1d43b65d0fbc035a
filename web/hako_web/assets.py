"""Static files: read once, compressed once, and addressed by content so that browsers keep them for good."""

import gzip
import hashlib
import json
import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from graphlib import TopologicalSorter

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
_COMMENT = re.compile(rb"^ *(?:/\*.*?\*/|//[^\n]*)", re.MULTILINE | re.DOTALL)
"""Only one that begins its line. That could be inside only a template string, and a test forbids it there."""
_CSS_IMPORT = re.compile(rb'^@import "([^"]+)";', re.MULTILINE)
_CSS_URL = re.compile(rb'(?<=url\(")(?!data:|#|/)[^"]+')


@dataclass(frozen=True)
class Asset:
    body: bytes
    media_type: str

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.body, mtime=0)


def messages_path(language: str, game: str | None) -> str:
    return f"messages/{game}/{language}.json" if game else f"messages/{language}.json"


def _beside(path: str, relative: bytes) -> str:
    return posixpath.normpath(posixpath.join(path, "..", relative.decode()))


def _without_comments(path: str) -> bytes:
    """They are a quarter of the download. Their lines stay, so that a stack trace fits the source."""
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), (ROOT / path).read_bytes())


def _style_sheet(path: str, folder: str) -> bytes:
    """With each import in its place, and its pictures addressed from `folder`."""
    text = _CSS_URL.sub(
        lambda url: posixpath.relpath(f"/{_beside(path, url[0])}", f"/{folder}").encode(),
        _without_comments(path),
    )
    return _CSS_IMPORT.sub(lambda found: _style_sheet(_beside(path, found[1]), folder), text)


def _read(path: str) -> bytes:
    if path.endswith(".css"):
        return _style_sheet(path, posixpath.dirname(path))
    return _without_comments(path) if path.endswith(".js") else (ROOT / path).read_bytes()


class Assets:
    def __init__(self, games: Iterable[str]) -> None:
        games = tuple(games)
        self._files = {
            path: Asset(_read(path), _MEDIA_TYPES[file.suffix])
            for folder in ("static", *(GameFolder(game).static for game in games))
            for file in (ROOT / folder).rglob("*")
            if file.suffix in _MEDIA_TYPES and (path := file.relative_to(ROOT).as_posix())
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
            path: [_beside(path, found) for found in imports]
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

    def later(self, script: str, rest: str, game: GameFolder) -> list[str]:
        """The addresses that a page fetches once `script` has drawn its first screen: the module `rest` and
        the game's, each after all that it imports, and then the game's pictures."""
        wanted = {*self.modules(rest), *self.modules(f"{game.static}/main.js")}
        order = TopologicalSorter({path: self._imports.get(path, ()) for path in sorted(wanted)})
        first = self.modules(script)
        modules = [path for path in order.static_order() if path not in first]
        pictures = [
            path
            for path, asset in sorted(self._files.items())
            if path.startswith(f"{game.static}/") and asset.media_type.startswith("image/")
        ]
        return [self.url(path) for path in modules + pictures]
