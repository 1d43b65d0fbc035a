"""Turns templates into pages, in a language and in a game's theme."""

import base64
import hashlib
from collections.abc import Iterable
from functools import partial

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from hako_web.assets import Assets, messages_path
from hako_web.catalogues import LANGUAGES, catalogue
from hako_web.folders import ROOT, GameFolder


class Renderer:
    def __init__(self, games: Iterable[str]) -> None:
        self.assets = Assets(games)
        recovery = self.assets.get("static/js/recover.js")
        assert recovery
        self.script_hash = f"sha256-{base64.b64encode(hashlib.sha256(recovery.body).digest()).decode()}"
        """Names the one script that is written into pages, for their Content-Security-Policy."""
        self._templates = Environment(
            loader=FileSystemLoader([ROOT / "templates", ROOT]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.globals.update(
            asset=self.assets.url,
            modules=self.assets.modules,
            later=self.assets.later,
            recovery=recovery.body.decode(),
            folder_of=GameFolder,
            own_values={},
            languages={language: catalogue(language)("language.name") for language in LANGUAGES},
        )

    def render(self, page: str, language: str, theme: str | None = None, /, **context: object) -> str:
        """`theme` is the id of the game whose look and wording the page takes."""
        folder = GameFolder(theme) if theme else None
        return self._templates.get_template(f"{page}.html").render(
            context,
            language=language,
            t=catalogue(language, theme),
            wording_of=partial(catalogue, language),
            messages=messages_path(language, theme),
            folder=folder,
            assets=self.assets.url(folder.static) if folder else None,
        )
