"""Where the shell's files are, and each game's, found by convention."""

from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent


@dataclass(frozen=True)
class GameFolder:
    game: str

    @property
    def path(self) -> Path:
        return ROOT / "games" / self.game.replace("-", "_")

    @property
    def static(self) -> str:
        """The asset path of the folder that browsers may read."""
        return (self.path / "static").relative_to(ROOT).as_posix()

    def picture(self, name: str) -> str:
        """The asset path of `cover` or `icon`; the shell's stands in for one not drawn."""
        return self.own_picture(name) or "static/icon.svg"

    def own_picture(self, name: str) -> str | None:
        places = (f"{self.static}/{name}.svg", f"{self.static}/art/{name}.svg")
        return next((place for place in places if (ROOT / place).is_file()), None)

    def rules(self, language: str) -> list[str]:
        """The templates of the rules page, best first."""
        folder = self.path.relative_to(ROOT).as_posix()
        return [f"{folder}/rules.{language}.html", f"{folder}/rules.en.html"]
