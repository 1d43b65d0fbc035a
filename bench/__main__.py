import argparse
import os
import platform
import resource
import shutil
import subprocess
import sys
from tempfile import TemporaryDirectory

from bench import endings, first_visit, peers, release, scale, storage
from bench.report import Report
from bench.rig import GAME_MOVES, NODE, Rig
from tests.support.postgres import HOW_TO_GET, Postgres, find_postgres
from tests.support.tools import ROOT

PARTS = {
    "release": release.release,
    "peers": peers.peers,
    "rooms": scale.rooms,
    "long": storage.long_game,
    "endings": endings.endings,
    "bots": scale.bots,
    "spread": storage.spread,
    "visit": first_visit.first_visit,
}
FULL = {
    "runs": 3,
    "seconds": 5.0,
    "warm_up": 3.0,
    "rooms": 50,
    "many_rooms": 1000,
    "age": 15,
    "middle_age": GAME_MOVES // 2,
    "long_game": 2000,
}
SHORT = {
    "runs": 1,
    "seconds": 2.0,
    "warm_up": 1.0,
    "rooms": 10,
    "many_rooms": 50,
    "age": 5,
    "middle_age": 20,
    "long_game": 300,
}
QUICK = FULL | {"runs": 1}
PAGE = ROOT / "bench/results.md"
LAST_RELEASE = "2a3b77b"


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m bench", description="Measures Hako; see docs/performance.md.")
    parser.add_argument(
        "parts", nargs="*", help=f"of {', '.join(PARTS)} (default: all), or quick: Hako alone"
    )
    parser.add_argument("--short", action="store_true", help="tiny runs, only to see that it works")
    parser.add_argument("--write", action="store_true", help="put the figures in bench/results.md")
    parser.add_argument("--against", default=LAST_RELEASE, help="the commit for the part `release`")
    for name, default in FULL.items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=type(default), help=f"default: {default:g}")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - {*PARTS, "quick"}:
        parser.error(f"no such part: {', '.join(unknown)}")
    if arguments.write and ("quick" in arguments.parts or arguments.short):
        parser.error("quick and short runs are not for the record")
    return arguments


def describe(rig: Rig) -> str:
    postgres = rig.postgres.execute("SHOW server_version")[0][0].split()[0]
    node = subprocess.check_output(["node", "--version"], text=True).strip()
    return (
        f"{os.cpu_count()} {platform.machine()} cores, shared by every process; "
        f"Python {platform.python_version()}, Node.js {node}, Postgres {postgres} with fsync on.\n"
        f"A run lasts {rig.seconds:g} s (x 2 at full speed, x 4 at a human pace)."
    )


def write(part: str, text: str) -> None:
    """Replaces what stands between a part's two comments in the page."""
    start, end = f"<!-- bench {part} -->", "<!-- end -->"
    before, _, rest = PAGE.read_text().partition(start)
    PAGE.write_text("\n\n".join([before + start, text, end + rest.partition(end)[2]]))


def main() -> None:
    arguments = read_arguments()
    sizes = SHORT if arguments.short else QUICK if arguments.parts == ["quick"] else FULL
    sizes = sizes | {name: given for name in sizes if (given := getattr(arguments, name)) is not None}
    programs = find_postgres() or sys.exit(f"The benchmark {HOW_TO_GET}.")
    npm = shutil.which("npm") or sys.exit("The benchmark needs Node.js 20 or newer, with npm.")
    if not (NODE / "node_modules").exists():
        subprocess.run([npm, "ci", "--no-audit", "--no-fund", "--loglevel=error"], cwd=NODE, check=True)
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_240)), hard))

    with Postgres(programs, durable=True) as postgres, TemporaryDirectory() as bytecode:
        # An installed server starts from bytecode, so compiling must not be timed as part of a restart.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = bytecode
        rig = Rig(postgres, against=arguments.against, **sizes)
        print(machine := describe(rig), end="\n\n", flush=True)
        for part in arguments.parts or PARTS:
            report = Report()
            PARTS.get(part, peers.quick)(rig, report)
            print(report.text, end="\n\n", flush=True)
            if arguments.write:
                write("machine", machine)
                if report.chart:
                    PAGE.with_suffix(".svg").write_text(report.chart)
                    report.sections.append("![Moves per server CPU-second](results.svg)")
                runs = f"Medians and ranges of {rig.runs} interleaved runs." if rig.runs > 1 else "One run."
                write(part, f"{report.text}\n\n{runs}")


main()
