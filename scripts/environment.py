"""Makes `.venv` from the pinned requirements, and runs Python in it. Standard library only."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
NEEDED = (3, 11)


def _works(*arguments: str) -> bool:
    try:
        return subprocess.run([str(PYTHON), *arguments], capture_output=True).returncode == 0
    except OSError:
        return False


def _new_enough_python() -> str:
    """`python3` is often the system's own old one, with a newer one installed beside it."""
    if sys.version_info >= NEEDED:
        return sys.executable
    others = filter(None, (shutil.which(f"python3.{minor}") for minor in range(NEEDED[1], 20)))
    return next(others, None) or sys.exit(
        f"Hako needs Python 3.11 or newer, and this is {sys.version.split()[0]}: see python.org."
    )


def _create() -> None:
    python = _new_enough_python()
    print(f"Making {VENV} ...", file=sys.stderr)
    if subprocess.run([python, "-m", "venv", "--clear", str(VENV)]).returncode:
        sys.exit("Python could not make an environment. On Debian or Ubuntu: sudo apt install python3-venv")


def _install(*arguments: str) -> None:
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.run([*pip, *arguments], cwd=ROOT).returncode:
        sys.exit(
            "Installing failed; pip's reason is above. Check your internet connection and run this again."
        )


def prepare(*requirements: str) -> None:
    """Installs again only when the pins, the project's definition or the checkout's place have changed."""
    sources = [(ROOT / name).read_bytes() for name in ("pyproject.toml", *requirements)]
    fingerprint = hashlib.sha256(b"\0".join([os.fsencode(ROOT), *sources])).hexdigest()
    stamp = VENV / f"installed-{requirements[-1]}"
    if stamp.exists() and stamp.read_text() == fingerprint and _works("-c", "import hako_engine"):
        return
    if not (_works("-m", "pip", "--version") or _works("-m", "ensurepip")):
        _create()
    print("Installing Hako's libraries. This takes a minute, once.", file=sys.stderr)
    _install(*(f"--requirement={name}" for name in requirements))
    _install("--no-deps", "--editable", ".")
    stamp.write_text(fingerprint)


def become(*arguments: str) -> None:
    """Hands this process over to the environment's Python, signals and exit status included."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # The child gets Ctrl+C too, and decides.
    sys.exit(subprocess.call(command))


def run_tests(*arguments: str) -> None:
    prepare("requirements.txt", "requirements-dev.txt")
    os.chdir(ROOT)
    become(
        "-m",
        "pytest",
        "--numprocesses=auto",
        "--maxprocesses=4",
        "--dist=loadfile",
        "--no-loadscope-reorder",
        *arguments,
    )


if __name__ == "__main__":
    prepare("requirements.txt", "requirements-dev.txt")
