"""Talking to a command, which may crash, hang, flood its output or answer with nonsense."""

import contextlib
import json
import os
import re
import selectors
import shlex
import signal
import subprocess
import time
from collections.abc import Sequence
from typing import Any

from vsem_ref.oracle.op import Args, Op
from vsem_ref.oracle.theory import NoResult
from vsem_ref.oracle.wire import answer_in

TIMEOUT, HELLO_TIMEOUT, TRAINING_TIMEOUT = 10.0, 60.0, 300.0  # seconds
LONGEST_REPLY = 16 << 20  # bytes
KEPT = 2000  # bytes from the end of standard error, and of the noise
_OPENING = re.compile(r'\{\s*"(?:id|result|error|unsupported)"')


class Command:
    """A program that speaks the protocol. It is restarted if need be, and never left behind."""

    def __init__(self, argv: Sequence[str], timeout: float | None = None) -> None:
        self.argv, self.timeout = argv, timeout
        self.stderr, self.noise = b"", b""
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> Any:
        """Its answer to `hello`, or a ValueError."""
        try:
            pipe = subprocess.PIPE
            self._process = process = subprocess.Popen(
                self.argv, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True
            )
        except OSError as error:
            raise ValueError(
                f"cannot start {shlex.quote(self.argv[0])}: {error.strerror}"
            ) from None
        assert process.stdin and process.stdout and process.stderr
        self._pipes = process.stdin, process.stdout, process.stderr
        os.set_blocking(process.stdin.fileno(), False)
        self._selector = selectors.DefaultSelector()
        self._selector.register(process.stdout, selectors.EVENT_READ)
        self._selector.register(process.stderr, selectors.EVENT_READ)
        self._id, self._line = -1, bytearray()
        hello = self._exchange("hello", {"protocol": 1}, self.timeout or HELLO_TIMEOUT)
        if isinstance(hello, NoResult):
            self.stop()
            if (
                hello.kind == "crash"
                and not self.noise
                and self.stderr.strip().count(b"\n") == 0 < len(self.stderr)
            ):
                raise ValueError(f"it stopped before it answered hello: {tail(self.stderr)}")
            said = [("standard error", self.stderr), ("other output", self.noise)]
            ends = [
                f"\nThe end of its {name}:\n{tail(text)}" for name, text in said if text.strip()
            ]
            raise ValueError(f"no answer to hello. {hello.message}{''.join(ends)}")
        return hello

    def ask(self, op: Op, args: Args) -> Any:
        if self._process is None:
            try:
                self.start()
            except ValueError as error:
                return NoResult("crash", f"It would not start again: {str(error).splitlines()[0]}")
        default = TRAINING_TIMEOUT if op.assess else TIMEOUT
        return self._exchange(op.name, args, self.timeout or default)

    def stop(self, grace: float = 1.0) -> int | None:
        """Close its input, wait a moment, and end it with all that it started."""
        process, self._process = self._process, None
        if process is None:
            return None
        try:
            self._pipes[0].close()
            deadline = time.monotonic() + grace
            while time.monotonic() < deadline and (self._read(0.005) or process.poll() is None):
                self._line = self._line[-KEPT:]
            return process.poll()
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            self.noise = (self.noise + self._line)[-KEPT:]
            self._selector.close()
            for pipe in self._pipes:
                pipe.close()

    def _exchange(self, op: str, args: Args, timeout: float) -> Any:
        assert self._process
        self._id += 1
        unsent = memoryview(json.dumps({"id": self._id, "op": op, "args": args}).encode() + b"\n")
        deadline, searched = time.monotonic() + timeout, 0
        while time.monotonic() < deadline:
            try:
                unsent = unsent[os.write(self._pipes[0].fileno(), unsent) if unsent else 0 :]
            except BlockingIOError:
                pass
            except BrokenPipeError:
                unsent = unsent[:0]
            exited = not self._read(0.001 if unsent else 0.05) and self._process.poll() is not None
            if exited and not self._read(0):
                self._line += b"\n"
            else:
                exited = False
            if (end := self._line.rfind(b"\n", searched)) >= 0:
                lines, self._line = bytes(self._line[: end + 1]), self._line[end + 1 :]
                if (reply := self._reply(lines)) is not None:
                    return answer_in(reply)
            if len(self._line) > 2 * LONGEST_REPLY:
                del self._line[:-LONGEST_REPLY]
            searched = len(self._line)
            if exited:
                status = self.stop(0) or 0
                ending = (
                    f"was killed by signal {-status}"
                    if status < 0
                    else f"exited with status {status}"
                )
                return NoResult("crash", f"The command {ending} before it replied.")
        self.stop(0)
        advice = "Does it flush standard output after each line?"
        return NoResult("hang", f"No reply came within the timeout of {timeout:g} s. {advice}")

    def _read(self, patience: float) -> bool:
        """Take in what it has written. False if there was nothing."""
        busy = False
        for key, _ in self._selector.select(patience if self._selector.get_map() else 0.002):
            data = os.read(key.fd, 1 << 16)
            busy = True
            if not data:
                self._selector.unregister(key.fileobj)
            elif key.fileobj is self._pipes[1]:
                self._line += data
            else:
                self.stderr = (self.stderr + data)[-KEPT:]
        return busy

    def _reply(self, lines: bytes) -> dict[str, Any] | None:
        """The awaited reply among some whole lines. All else is noise."""
        text, found = lines.decode(errors="replace"), None
        starts = [match.start() for match in _OPENING.finditer(text)]
        if len(starts) > 2000:  # A flood of near misses must not take quadratic time.
            starts = starts[:1000] + starts[-1000:]
        for start in [*starts, text.rfind("\n", 0, -1) + 1]:
            with contextlib.suppress(ValueError, RecursionError):
                reply, end = _DECODER.raw_decode(text, start)
                if isinstance(reply, dict) and reply.get("id") == self._id and "op" not in reply:
                    text, found = text[:start] + text[end:].lstrip(), reply
                    break
        if text.strip():
            self.noise = (self.noise + text[-KEPT:].encode())[-KEPT:]
        return found


_DECODER = json.JSONDecoder()


def tail(output: bytes, lines: int = 8) -> str:
    return "\n".join(output.decode(errors="replace").rstrip().splitlines()[-lines:])
