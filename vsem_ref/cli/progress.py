"""What the user is told on standard error: notices, and how long a job will take."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from vsem_ref.files.output import printable
from vsem_ref.workflows.data.effort import Watcher, duration

CLEAR_LINE = "\r\x1b[K"
REFRESH = 0.5  # seconds


def say(message: str) -> None:
    start = CLEAR_LINE if sys.stderr.isatty() else ""  # A line of progress may be showing.
    print(f"{start}vsem: {printable(message)}", file=sys.stderr, flush=True)


@contextmanager
def progress(job: str) -> Iterator[Watcher]:
    """A function to call with the share that is done. On a terminal it shows the time left."""
    start, terminal = time.monotonic(), sys.stderr.isatty()
    shown = start

    def replace_line(text: str) -> None:
        if terminal:
            print(CLEAR_LINE + text, end="", file=sys.stderr, flush=True)

    def update(done: float) -> None:
        nonlocal shown
        if terminal and (now := time.monotonic()) > shown + REFRESH and done > 0:
            shown, left = now, (now - start) * (1 - done) / done
            replace_line(f"{job}: {done:.0%}, {duration(left)} left")

    replace_line(f"{job}…")
    try:
        yield update
    finally:
        replace_line("")
