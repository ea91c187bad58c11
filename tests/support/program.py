"""Runs the real command in a process of its own."""

import json
import queue
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

COMMAND = [sys.executable, "-m", "companion"]
PATIENCE_S = 45


def run(*arguments, lines=(), status=0, **options):
    text = "".join(f"{line}\n" for line in lines)
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], input=text, capture_output=True, encoding="utf-8", **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done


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
