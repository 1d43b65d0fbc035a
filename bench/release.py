"""This checkout beside an earlier commit, in one run: figures from different days cannot be compared."""

import os
import subprocess
from functools import partial
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory

from bench.peers import at_full_speed
from bench.report import Report, comparison, interleave, middle
from bench.rig import Figures, Rig
from tests.support.tools import ROOT

SOURCES = ("engine", "server", "web", "migrations")
FRAMES = {"whole views": False, "lean frames": True}


def _measure(rig: Rig, root: Path, lean: bool) -> Figures:
    path = os.pathsep.join(str(root / source) for source in SOURCES)
    with rig.hako(env={"PYTHONPATH": path}) as server:
        return at_full_speed(rig, server, lean=lean)


def release(rig: Rig, report: Report) -> None:
    with TemporaryDirectory() as folder:
        archive = Path(folder, "sources.tar")
        subprocess.run(["git", "archive", "--output", archive, rig.against, *SOURCES], cwd=ROOT, check=True)
        unpack_archive(archive, folder)
        roots = {"Now": ROOT, rig.against: Path(folder)}
        contenders = {
            f"{name}, {frames}": partial(_measure, rig, root, lean)
            for frames, lean in FRAMES.items()
            for name, root in roots.items()
        }
        runs = interleave(rig.runs, contenders)
    report.add(
        f"Against {rig.against}",
        f"{rig.rooms} rooms of 5 clients at full speed. Both run on today's libraries.",
        comparison(runs, "moves_per_cpu", "postgres_ms", "p50", "p99", "frame_bytes"),
    )
    for frames in FRAMES:
        now, then = (middle(runs[f"{name}, {frames}"], "moves_per_cpu") for name in roots)
        report.at_least(f"Share of its moves per CPU-second, {frames}", now / then, 0.75)
