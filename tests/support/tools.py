"""Programs that some tests need. Without one, its tests are skipped with a word on how to get it."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def require(program, how):
    """The path of `program`. Debian keeps servers in sbin, which only root has on its PATH."""
    path = shutil.which(program) or shutil.which(program, path=os.pathsep.join(["/usr/sbin", "/sbin"]))
    if path is None:
        pytest.skip(f"needs {program}: {how}")
    return path


posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals: run it on Linux or macOS")
