"""Makes `.venv` from the pinned requirements, and runs Python in it. Standard library only."""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
NEEDED = (3, 11)
# By what pip says. The first that fits is the cause: without a network, pip also finds no library.
_CAUSES = {
    "No space left|Errno 28|Disk quota": "The disk is full. Free about 300 MB",
    "Permission denied|Access is denied|Read-only file": f"You may not write in {ROOT}. Copy it elsewhere",
    "CERTIFICATE_VERIFY_FAILED": "The library site's certificate was refused. Check this computer's date, "
    "or leave a network that inspects traffic",
    "after connection broken|ConnectionError|ProxyError|timed out": "Check your internet connection",
    "No matching distribution|Failed (to build|building)|subprocess-exited-with-error": "A library, named "
    f"above, is not made for Python {sys.version.split()[0]} on {sysconfig.get_platform()}. "
    f"Install another Python from python.org, 64-bit if you can, delete {VENV}",
}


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
    ended = subprocess.run([*pip, *arguments], cwd=ROOT, stderr=subprocess.PIPE, text=True, errors="replace")
    print(ended.stderr, end="", file=sys.stderr)
    if ended.returncode:
        causes = (cause for sign, cause in _CAUSES.items() if re.search(sign, ended.stderr))
        sys.exit(f"Installing failed. {next(causes, 'Mend what pip names above')}, and run this again.")


def _installable(requirements: str) -> str:
    """psycopg has no 32-bit binary, and no marker tells a 32-bit system with a 64-bit kernel, as on a Pi."""
    if sys.maxsize > 2**32:
        return requirements
    (VENV / requirements).write_text(re.sub("psycopg-binary.*", "", (ROOT / requirements).read_text()))
    return str(VENV / requirements)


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
    _install(*(f"--requirement={_installable(name)}" for name in requirements))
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
