"""One run of a program, which may crash, hang, flood its output or leave children behind.

A thread serves each of its pipes, as that is the one way to wait on them that every system has.
"""

import contextlib
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO

from vsem_ref.oracle.calling.wire import Reply

LONGEST_REPLY = 64 << 20  # bytes; the largest right answer has under a tenth of that
KEPT = 2000  # bytes from the end of standard error, and of the noise
MOST_OPENINGS = 1000  # that are tried from each end of a flood, so that it takes linear time
POLL = 0.05  # seconds between two looks at whether the program is still there
OPENING = re.compile(r'\{\s*"(?:id|result|error|unsupported)"')


class Output:
    """The end of what a program wrote besides its replies. It outlives a restart."""

    def __init__(self) -> None:
        self.stderr, self.noise = b"", b""


def tail(written: bytes, lines: int = 8) -> str:
    return "\n".join(written.decode(errors="replace").rstrip().splitlines()[-lines:])


class Process:
    def __init__(self, argv: Sequence[str], output: Output) -> None:
        pipe = subprocess.PIPE
        if sys.platform == "win32":  # By itself it finds only .exe files, and npx is a .cmd one.
            argv = [shutil.which(argv[0]) or argv[0], *argv[1:]]
        try:
            self._child = subprocess.Popen(
                argv, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True
            )
        except OSError as error:
            raise ValueError(f"cannot start {shlex.quote(argv[0])}: {error.strerror}") from None
        self._output, self._awaited = output, -1
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._replies: SimpleQueue[Reply] = SimpleQueue()
        self._threads = [
            Thread(target=self._write, args=[self._child.stdin], daemon=True),
            Thread(target=self._read_replies, args=[self._child.stdout], daemon=True),
            Thread(target=self._read_errors, args=[self._child.stderr], daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def exchange(self, op: str, args: object, seconds: float) -> Reply | None:
        """The reply to one request; None if the program ends or the time runs out first."""
        self._awaited += 1
        request = {"id": self._awaited, "op": op, "args": args}
        self._requests.put(json.dumps(request).encode() + b"\n")
        deadline = time.monotonic() + seconds
        while self.status is None and (left := deadline - time.monotonic()) > 0:
            if reply := self._reply_within(min(POLL, left)):
                return reply
        if self.status is not None:
            self.stop(grace=0)  # Its last words may hold the reply.
        return self._reply_within(0)

    def _reply_within(self, seconds: float) -> Reply | None:
        try:
            reply = self._replies.get(timeout=seconds)
        except Empty:
            return None
        return reply if reply["id"] == self._awaited else None  # It may have replied twice.

    @property
    def status(self) -> int | None:
        """None while it runs."""
        return self._child.poll()

    def stop(self, grace: float = 1.0) -> None:
        """Close its input, wait so many seconds at most, and end it with all that it started."""
        self._requests.put(None)
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._child.wait(grace)
        finally:
            self._kill()
            self._child.wait()
        for thread in self._threads:
            thread.join(timeout=1)  # A child that escaped may hold a pipe open for ever.

    def _kill(self) -> None:
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                command = ["taskkill", "/F", "/T", "/PID", str(self._child.pid)]
                subprocess.run(command, capture_output=True)
            else:
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()

    def _write(self, stdin: IO[bytes]) -> None:
        with contextlib.suppress(OSError), stdin:  # It may have stopped reading.
            for request in iter(self._requests.get, None):
                unsent = memoryview(request)
                while unsent:
                    unsent = unsent[stdin.write(unsent) :]

    def _read_errors(self, stderr: IO[bytes]) -> None:
        with stderr:
            while chunk := stderr.read(1 << 16):
                self._output.stderr = (self._output.stderr + chunk)[-KEPT:]

    def _read_replies(self, stdout: IO[bytes]) -> None:
        unfinished = bytearray()
        with stdout:
            while chunk := stdout.read(1 << 16):
                lines, newline, rest = chunk.rpartition(b"\n")
                if newline:
                    self._take(bytes(unfinished) + lines)
                    unfinished.clear()
                unfinished += rest
                if len(unfinished) > 2 * LONGEST_REPLY:
                    del unfinished[:-LONGEST_REPLY]
        self._take(bytes(unfinished))

    def _take(self, lines: bytes) -> None:
        """Pass on the awaited reply, if it is among some whole lines. All else is noise."""
        reply, noise = _split(lines.decode(errors="replace"), self._awaited)
        if noise.strip():
            self._output.noise = (self._output.noise + noise[-KEPT:].encode() + b"\n")[-KEPT:]
        if reply is not None:
            self._replies.put(reply)


def _split(text: str, id: int) -> tuple[Reply | None, str]:
    """The reply with this id, which may follow other output on its line, and the rest."""
    starts = [match.start() for match in OPENING.finditer(text)]
    if len(starts) > 2 * MOST_OPENINGS:
        starts = starts[:MOST_OPENINGS] + starts[-MOST_OPENINGS:]
    last_line = text.rfind("\n") + 1
    for start in [*starts, last_line]:
        with contextlib.suppress(ValueError, RecursionError):
            reply, end = _DECODER.raw_decode(text, start)
            is_echo = isinstance(reply, dict) and "op" in reply
            if isinstance(reply, dict) and reply.get("id") == id and not is_echo:
                return reply, text[:start] + text[end:].lstrip()
    return None, text


_DECODER = json.JSONDecoder()
