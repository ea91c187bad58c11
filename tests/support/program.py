"""Runs the real command: in the test's process, which has its dictionaries loaded already, or in one of its own."""

import io
import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from unittest.mock import patch

from companion.cli import command_line, run_command
from companion.cli.attachments import STOPPING

COMMAND = [sys.executable, "-m", "companion"]
PATIENCE_S = 45


def run(*arguments, lines=(), status=0):
    arguments = list(map(str, arguments))
    with _as_a_process(lines), redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        returned = run_command(command_line("".join(arguments[:1])), arguments)
    return _checked(subprocess.CompletedProcess(arguments, returned, out.getvalue(), err.getvalue()), status)


def run_apart(*arguments, lines=(), status=0, **options):
    """For what only a process shows: its start, its environment, its exit, or several at once."""
    command, text = [*COMMAND, *map(str, arguments)], "".join(f"{line}\n" for line in lines)
    return _checked(subprocess.run(command, input=text, capture_output=True, encoding="utf-8", **options), status)


def _checked(done, status):
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done


@contextmanager
def _as_a_process(lines):
    """The lines are its standard input, a thread's fault is printed, and its signal handlers end with it."""
    with ExitStack() as undoing, tempfile.TemporaryFile() as file:
        file.write("".join(f"{line}\n" for line in lines).encode())
        file.seek(0)
        undoing.callback(os.close, before := os.dup(0))
        undoing.callback(os.dup2, before, 0)
        os.dup2(file.fileno(), 0)
        undoing.enter_context(patch("threading.excepthook", threading.__excepthook__))
        undoing.enter_context(patch("tempfile.tempdir", None))  # so that TMPDIR is read afresh
        for number in STOPPING:
            undoing.callback(signal.signal, number, signal.getsignal(number))
        yield


def records(*arguments, **options):
    return [json.loads(line) for line in run(*arguments, "--json", **options).stdout.splitlines()]


def named(events, name, field=None):
    return [event[field] if field else event for event in events if event["event"] == name]


def said(events):
    return "\n".join(named(events, "say", "text"))


class Running:
    def __init__(self, process):
        self.process, self.events, self._lines = process, [], queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(json.loads(line) | {"arrived": time.monotonic()})
        self._lines.put(None)

    def until(self, name, containing=""):
        deadline = time.monotonic() + PATIENCE_S
        while True:
            try:
                event = self._lines.get(timeout=max(deadline - time.monotonic(), 0))
            except queue.Empty:
                event = None
            assert event, f"no {name} {containing!r} after {self.events[-12:]}"
            self.events.append(event)
            if event["event"] == name and containing in str(event):
                return event

    def rest(self):
        return list(iter(self._lines.get, None))

    def type(self, line):
        self.process.stdin.write(f"{line}\n")
        self.process.stdin.flush()


@contextmanager
def running(*arguments, command=COMMAND, env=None):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*command, *map(str, arguments), "--json"], env=env, **pipes) as process:
        try:
            yield Running(process)
        finally:
            process.terminate()
            try:
                process.wait(15)
            finally:
                process.kill()
