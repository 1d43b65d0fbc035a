"""The project as others get it: a wheel, a git URL, the scripts, the pins and the containers."""

import ast
import os
import re
import runpy
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from hako_engine.registry import GAMES
from tests.support.client import Table, get
from tests.support.tools import ROOT, require

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PACKAGES = [ROOT / path for path in PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]]


def run(*command, **options):
    ended = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


def names(requirements):
    return {canonicalize_name(Requirement(line).name) for line in requirements if not line.startswith("#")}


def pinned(file):
    return names((ROOT / file).read_text().splitlines())


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*.*") if "__pycache__" not in path.parts}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_works_outside_the_checkout(source, tmp_path, serve, sqlite_url):
    """The libraries are borrowed from this environment, so nothing is downloaded."""
    clone, home = tmp_path / "clone", tmp_path / "environment"
    compiled = shutil.ignore_patterns("__pycache__")  # Other tests' processes rename files there.
    for package in PACKAGES:
        shutil.copytree(package, clone / package.relative_to(ROOT), ignore=compiled)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, clone)
    expected = {package.name: files_in(clone / package.relative_to(ROOT)) for package in PACKAGES}
    if source == "git":
        git = [
            require("git", "see git-scm.com"),
            "-C",
            clone,
            "-c",
            "user.name=-x",
            "-c",
            "user.email=x@x.test",
        ]
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--no-verify", "-m", "x"]):
            run(*git, *step)
        target = f"git+{clone.as_uri()}"
    else:
        run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=clone)
        [target] = clone.glob("dist/*.whl")

    venv.create(home, symlinks=os.name == "posix")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    libraries, programs = Path(paths["purelib"]), Path(paths["scripts"])
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed", "--no-compile"]
    run(programs / "python", "-m", "pip", "install", *offline, target)
    assert {name: files_in(libraries / name) for name in expected} == expected
    where = run(programs / "python", "-c", "import hako_web; print(hako_web.__file__)", cwd=tmp_path)
    assert Path(where.strip()).is_relative_to(libraries)

    server = serve(sqlite_url, command=[programs / "hako"], cwd=tmp_path)
    with Table(server.url).start() as table:
        table.play(moves=5)
        assets = re.findall(r'(?:src|href)="(/assets/[^"]+)"', get(f"{server.url}/r/{table.code}").text)
    assert {get(server.url + asset).status_code for asset in assets} == {200}


def test_everything_that_the_product_imports_is_pinned():
    imported = set()
    for file in (file for package in PACKAGES for file in package.rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    outside = imported - sys.stdlib_module_names - {package.name for package in PACKAGES}
    providers = packages_distributions()
    assert names(providers.get(module, [module])[0] for module in outside) <= pinned("requirements.txt")


def test_the_pins_follow_pyproject_and_name_no_registry():
    assert names(PROJECT["project"]["dependencies"]) <= pinned("requirements.txt"), "run scripts/pin"
    assert names(PROJECT["dependency-groups"]["dev"]) <= pinned("requirements-dev.txt"), "run scripts/pin"
    for file in ROOT.glob("requirements*.txt"):
        assert "://" not in file.read_text()
    for file in (ROOT / "package-lock.json", *ROOT.glob("bench/*/package-lock.json")):
        assert '"resolved"' not in file.read_text()


def test_the_server_names_no_game():
    """Only `hako simulate` does, for its default."""
    files = [file for file in (ROOT / "server").rglob("*.py") if not file.name.startswith("simulat")]
    spellings = [name for game in GAMES for name in (f'"{game}"', f"'{game}'", f".{game.replace('-', '_')}")]
    assert len(spellings) >= 6
    assert [file for file in files if any(name in file.read_text("utf-8") for name in spellings)] == []


def test_the_scripts_install_again_only_when_the_pins_change(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (tmp_path / ".venv").mkdir()
    (tmp_path / "pyproject.toml").touch()
    prepare = runpy.run_path(str(tmp_path / "scripts/environment.py"))["prepare"]
    installs = []
    monkeypatch.setitem(prepare.__globals__, "PYTHON", Path(sys.executable))
    monkeypatch.setitem(prepare.__globals__, "_install", lambda *arguments: installs.append(arguments))
    counts = []
    for pins in ("segno==1", "segno==1", "segno==2"):
        (tmp_path / "requirements.txt").write_text(pins)
        prepare("requirements.txt")
        counts.append(installs.count(("--requirement=requirements.txt",)))
    assert counts == [1, 1, 2]

    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    (tmp_path / "requirements.txt").write_text("psycopg==3\npsycopg-binary==3\n")
    prepare("requirements.txt")
    assert Path(installs[-2][0].removeprefix("--requirement=")).read_text().split() == ["psycopg==3"]


def test_the_compose_file_is_valid_with_and_without_the_cluster():
    compose = require("docker-compose", "`apt install docker-compose`; no Docker engine is needed")
    assert set(run(compose, "config", "--services", cwd=ROOT).split()) >= {"postgres", "hako"}
    cluster = run(compose, "--profile", "cluster", "config", "--services", cwd=ROOT)
    assert set(cluster.split()) == {"postgres", "hako", "node1", "node2", "caddy", "coturn"}
