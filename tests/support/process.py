"""A child process whose output is kept."""

import os
import subprocess
import tempfile
from pathlib import Path

from tests.support.waiting import PATIENCE, wait_until


def unprivileged(folder):
    """Popen arguments for a program that refuses to run as root. Hands `folder` to the user they name."""
    if not (hasattr(os, "geteuid") and os.geteuid() == 0):
        return {}
    import pwd

    nobody = pwd.getpwnam("nobody")
    os.chown(folder, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": [], "cwd": folder}


class Process:
    def __init__(self, command, **popen):
        self.command = [str(part) for part in command]
        self.popen = popen
        self.process = None
        handle, name = tempfile.mkstemp(prefix="hako-output-")
        os.close(handle)
        self._log = Path(name)
        self._launched_at = 0
        self._final_output = None

    def launch(self):
        """Starts without waiting."""
        self._launched_at = len(self.output)
        self.process = self._spawn(self._log)
        return self

    def _spawn(self, log):
        with log.open("ab") as out:
            return subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=out, stderr=out, **self.popen
            )

    @property
    def pid(self):
        return self.process.pid

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def output(self):
        """Standard output and error of every run so far."""
        if self._final_output is not None:
            return self._final_output
        return self._log.read_text(encoding="utf-8", errors="replace")

    def wait_for(self, condition, what):
        def check():
            ended = not self.running
            value = condition()
            assert value or not ended, f"{self.command[0]} ended before {what}:\n{self.output}"
            return value

        try:
            return wait_until(check, what)
        except TimeoutError as error:
            raise TimeoutError(f"{error}:\n{self.output}") from None

    def wait_for_output(self, text):
        """Waits until the present run has printed `text`."""
        self.wait_for(lambda: text in self.output[self._launched_at :], f"printing {text!r}")

    def wait(self):
        return self.process.wait(PATIENCE)

    def stop(self):
        """SIGTERM; returns the exit status."""
        self.process.terminate()
        return self.wait()

    def kill(self):
        self.process.kill()
        self.wait()

    def close(self):
        if self.running:
            try:
                self.stop()
            except subprocess.TimeoutExpired:
                self.kill()
        self._final_output = self.output
        self._log.unlink(missing_ok=True)

    def start(self):
        return self.launch()

    def __enter__(self):
        try:
            return self if self.running else self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *error):
        self.close()
