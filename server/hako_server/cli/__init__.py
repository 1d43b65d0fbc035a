"""The `hako` command. Commands import what they need when run, so that `--help` is quick."""

import gc
import io
import os
import sys

import typer

from hako_server.cli.backup import backup
from hako_server.cli.check import check
from hako_server.cli.problems import ProblemError
from hako_server.cli.serve import serve
from hako_server.cli.simulate import simulate

app = typer.Typer(
    help="Hako Onna and Huhuuh! for friends in their browsers.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve)
app.command()(simulate)
app.command()(check)
app.command()(backup)


def main() -> None:
    gc.set_threshold(200_000)  # Imports make hardly any garbage, and looking for it took a fifth of a start.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    # websockets reads these when it is imported. Its own limits would be met before HAKO_MAX_HEADER_BYTES.
    for name in ("WEBSOCKETS_MAX_LINE_LENGTH", "WEBSOCKETS_MAX_NUM_HEADERS"):
        os.environ[name] = str(2**30)
    try:
        app(prog_name="hako")
    except ProblemError as problem:
        sys.exit(str(problem))
