"""Markdown tables and a chart, from the figures of several runs."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median

from bench.rig import Figures

Runs = Mapping[str, Sequence[Figures]]
"""Each contender's figures, run by run."""

LABELS = {
    "moves_per_cpu": "Moves per server CPU-second",
    "views_per_cpu": "Views per server CPU-second",
    "moves_per_second": "Moves a second",
    "server_ms": "Server CPU per move, ms",
    "postgres_ms": "Postgres CPU per move, ms",
    "p50": "Move to last view, p50, ms",
    "p99": "Move to last view, p99, ms",
    "games": "Games replaced during a run",
    "recovery": "From SIGTERM until all play again, s",
    "bot_views": "Views a second in the rooms of bots",
    "views_per_move": "Views per move",
    "frame_bytes": "Bytes in a view's frame",
    "wire_bytes": "Bytes on the wire per move, all seats",
    "idle_kb": "Memory per idle socket, its room included, kB",
    "megabytes": "Server memory, MB",
    "room_kb": "Memory per room, kB",
    "moves": "Moves in the game",
    "moves_ms": "Server CPU for its moves, ms",
    "ending_ms": "For its last move and five pages' replays, ms",
    "first_ms": "For one seat's replay in a room's first game, ms",
    "last_ms": "In its thirtieth, ms",
    "replays_wait": "Another room's longest wait during those replays, ms",
    "games_wait": "While the room of thirty games reopens, ms",
    "chat_wait": "While the room of chat lines reopens, ms",
    "name_field": "From opening the link to the name field, s",
    "early_requests": "Requests before the name field",
    "all_files": "Until every file of the game has come, s",
    "in_flight": "Most requests in flight at the tunnel, all phones together",
    "refused": "Requests that the tunnel refused",
    "server_cores": "Cores used by the server",
    "postgres_cores": "Cores used by Postgres",
    "driver_cores": "Cores used by the clients",
}
CORES = ("server_cores", "postgres_cores", "driver_cores")


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def middle(runs: Sequence[Figures], figure: str) -> float:
    return median(run[figure] for run in runs)


def interleave(runs: int, contenders: Mapping[str, Callable[[], Figures]]) -> Runs:
    """A, B, C, A, B, C: whatever else slows the machine for a while slows them all."""
    rounds = [{name: run() for name, run in contenders.items()} for _ in range(runs)]
    return {name: [each[name] for each in rounds] for name in contenders}


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])


def comparison(runs: Runs, *figures: str) -> str:
    def cell(each: Sequence[Figures], figure: str) -> str:
        low, high = (number(end(run[figure] for run in each)) for end in (min, max))
        return number(middle(each, figure)) + ("" if low == high else f" ({low} to {high})")

    return table(["", *runs], ([LABELS[f], *(cell(each, f) for each in runs.values())] for f in figures))


@dataclass
class Report:
    sections: list[str] = field(default_factory=list)
    targets: list[list[str]] = field(default_factory=list)
    chart: str | None = None

    def add(self, title: str, *blocks: str) -> None:
        self.sections.append("\n\n".join([f"### {title}", *blocks]))

    @property
    def text(self) -> str:
        targets = [table(["Figure", "Measured", "Target", ""], self.targets)] if self.targets else []
        return "\n\n".join([self.sections[0], *targets, *self.sections[1:]])

    def at_least(self, what: str, value: float, bound: float) -> None:
        self._target(what, value, f"at least {number(bound)}", value >= bound)

    def under(self, what: str, value: float, bound: float) -> None:
        self._target(what, value, f"under {number(bound)}", value < bound)

    def _target(self, what: str, value: float, aim: str, met: bool) -> None:
        self.targets.append([what, number(value), aim, "met" if met else "**missed**"])


def bar_chart(title: str, bars: Mapping[str, float]) -> str:
    longest, height = max(bars.values()), 56 + 36 * len(bars)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 {height}" role="img" '
        f'font-family="sans-serif" font-size="14"><title>{title}</title>',
        f'<rect width="720" height="{height}" rx="8" fill="#fff"/>',
        f'<text x="16" y="28" font-weight="bold">{title}</text>',
    ]
    for row, (name, value) in enumerate(bars.items()):
        top, width = 46 + 36 * row, 430 * value / longest
        colour = "#b3331f" if name.startswith("Hako") else "#7a7f8c"
        parts += [
            f'<text x="208" y="{top + 17}" text-anchor="end">{name}</text>',
            f'<rect x="218" y="{top}" width="{width:.0f}" height="24" fill="{colour}"/>',
            f'<text x="{226 + width:.0f}" y="{top + 17}">{number(value)}</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])
