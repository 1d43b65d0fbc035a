"""`hako` forked from a process that has imported its libraries, which saves a second of each start."""

import multiprocessing
import os
import subprocess
import sys

LIBRARIES = ["hako_server.app", "hako_server.cli", "uvicorn", "psycopg", "aiosqlite"]
"""Not websockets, which reads its limits from the environment that `main` makes."""


def _hako(arguments, log, env, cwd):
    from hako_server.cli import main

    with log.open("ab") as output:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output.fileno(), stream.fileno())
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd or ".")
    sys.argv = ["hako", *arguments]
    try:
        main()
    finally:
        for worker in multiprocessing.active_children():
            worker.kill()  # A forked process closes their queue before they are told to leave.


class Forked:
    """As much of `subprocess.Popen` as `Process` uses."""

    def __init__(self, arguments, log, env, cwd):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(LIBRARIES)
        self._child = context.Process(target=_hako, args=(arguments, log, env, cwd))
        self._child.start()
        self.pid, self.terminate, self.kill = self._child.pid, self._child.terminate, self._child.kill

    def poll(self):
        return self._child.exitcode

    def wait(self, timeout):
        self._child.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("hako", timeout)
        return self.poll()
