"""What the user is told on standard error: notices, and how long a job will take."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from vsem_ref.files.output import printable

CLEAR_LINE = "\r\x1b[K"


def say(message: str) -> None:
    start = CLEAR_LINE if sys.stderr.isatty() else ""  # A line of progress may be showing.
    print(f"{start}vsem: {printable(message)}", file=sys.stderr, flush=True)


def duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:,.0f} hours"


def forewarn(multiplications: float, advice: str) -> None:
    """Say at the start if a job is long. Plain Python does some 15 million of them a second."""
    if (seconds := multiplications / 15e6) > 600:
        say(f"this will take about {duration(seconds)} in plain Python; {advice}")


@contextmanager
def progress(job: str) -> Iterator[Callable[..., None]]:
    """A function to call with the share that is done. On a terminal it shows the time left."""
    start, terminal = time.monotonic(), sys.stderr.isatty()
    shown = start

    def update(done: float, *unused: object) -> None:
        nonlocal shown
        if terminal and (now := time.monotonic()) > shown + 0.5 and done > 0:
            shown, left = now, (now - start) * (1 - done) / done
            print(
                f"\r\x1b[K{job}: {done:.0%}, {duration(left)} left",
                end="",
                file=sys.stderr,
                flush=True,
            )

    if terminal:
        print(f"{job}…", end="", file=sys.stderr, flush=True)
    try:
        yield update
    finally:
        if terminal:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
