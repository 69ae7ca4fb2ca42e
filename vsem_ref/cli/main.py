"""The entry point. A command's module is imported only when it runs, so start-up stays quick.

Each command is a module of this package with `configure(parser)` and `run(args) -> int`.
Its docstring is its `--help`, and ends with an example.
"""

import argparse
import errno
import gc
import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import NoReturn, TextIO

import vsem_ref
from vsem_ref.cli.progress import say
from vsem_ref.files.output import printable

FAILED = 2
INTERRUPTED, READER_LEFT = 130, 141  # a shell's, for SIGINT and SIGPIPE

# Python looks for cycles after every 700 new lists, which takes a sixth of a check's time.
LISTS_BETWEEN_COLLECTIONS = 200_000
# Seconds. At Python's 5 ms, a prediction is often done before its request is sent, not alongside.
BETWEEN_THREADS = 0.0002

COMMANDS = {
    "Check an implementation": {
        "check": "judge an implementation, and say why it is wrong",
        "fuzz": "search further for a failing input",
        "audit": "check a finished matrix at full size",
        "init": "write a starting adapter",
        "cases": "print the cases as JSON lines",
        "serve": "answer the protocol with the reference",
    },
    "Learn": {
        "sample": "write a small, made-up corpus to try the commands on",
        "explain": "work a formula by hand",
        "plot": "draw vectors, tables and training",
    },
    "Work on your own text and vectors": {
        "embed": "turn a corpus into word vectors",
        "terms": "list the top terms of each document",
        "search": "rank documents for a query",
        "neighbours": "list the words nearest to a word",
        "analogy": "solve a : a* :: b : ?",
        "evaluate": "score vectors on a similarity or analogy set",
        "drift": "find the words that changed between two corpora",
        "bias": "measure bias in vectors",
        "decades": "measure a bias in each decade of a corpus",
        "debias": "remove a bias direction from vectors",
        "dat": "score the Divergent Association Task",
        "classify": "train and test a classifier on labelled text",
    },
}
PREPARATION = {
    " sample/": "vsem sample sample",
    " sample/words.vec": "vsem embed sample/texts sample/words.vec",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """A wrong option is bad input like any other, and gets one line."""
        raise ValueError(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command. Whatever stops it ends in one line on standard error, and status 2."""
    name, *rest = (sys.argv[1:] if argv is None else argv) or [""]
    gc.set_threshold(LISTS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(BETWEEN_THREADS)
    try:
        _prepare_streams()
        with _signals_as_exits(), _warnings_as_notices():
            status = _run(name, rest)
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        return READER_LEFT
    except KeyboardInterrupt:
        return INTERRUPTED
    except MemoryError:
        message = "there is not enough memory for this input and these options"
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:
            return READER_LEFT  # That is how a closed pipe shows there.
        cause = error.strerror or str(error)
        message = f"{error.filename}: {cause}" if error.filename else cause
    except (ValueError, ArithmeticError, RecursionError) as error:
        message = str(error)
    finally:
        _flush_or_discard(sys.stdout)
    with suppress(OSError):
        lines = f"vsem {name}: {message}".split("\n")
        print(*map(printable, lines), sep="\n", file=sys.stderr)
    _flush_or_discard(sys.stderr)
    return FAILED


def overview() -> str:
    lines = ["usage: vsem COMMAND [options]    (vsem COMMAND --help has an example)"]
    lines.append("       vsem --version")
    for heading, commands in COMMANDS.items():
        lines += ["", heading, *(f"  {name:<12}{job}" for name, job in commands.items())]
    return "\n".join(lines)


def _run(name: str, arguments: list[str]) -> int:
    if name in ("-h", "--help", "--version"):
        print(f"vsem {vsem_ref.__version__}" if name == "--version" else overview())
        return 0
    if not any(name in commands for commands in COMMANDS.values()):
        if name:
            say(f"no command {name!r}")
        print(overview(), file=sys.stderr)
        return FAILED
    command = import_module(f"vsem_ref.cli.{name}")
    parser = Parser(
        prog=f"vsem {name}",
        description=_with_preparation(command.__doc__ or ""),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    command.configure(parser)
    parser.set_defaults(typed=arguments)
    simple = "--" in arguments or name == "plot"  # Elsewhere, options may stand between arguments.
    parse = parser.parse_args if simple else parser.parse_intermixed_args
    status: int = command.run(parse(arguments))
    return status


def _with_preparation(text: str) -> str:
    """A command's help, and how to make the files that its examples read."""
    steps = [step for path, step in PREPARATION.items() if path in text and step not in text]
    return (
        "\n  ".join([f"{text}\nTo make the files that are read here:", *steps]) if steps else text
    )


def _prepare_streams() -> None:
    """Python has None for a stream that was closed before it started."""
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    if not sys.stdout:
        raise ValueError("standard output is closed")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def _flush_or_discard(stream: TextIO | None) -> None:
    """Python would try again at exit to write what is left, and complain when that fails."""
    if stream:
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def _signals_as_exits() -> Iterator[None]:
    """Leave by way of each `finally`, as after Ctrl-C, so that no draft and no child is left."""

    def leave(number: int, frame: object) -> NoReturn:
        sys.exit(128 + number)

    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    fatal = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]  # not nohup
    if threading.current_thread() is not threading.main_thread():  # Only it may handle signals.
        fatal = []
    for number in fatal:
        signal.signal(number, leave)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def _warnings_as_notices() -> Iterator[None]:
    """The layers below do not print. What they have to tell the user, they raise as a warning."""

    def show(message: Warning | str, *place: object, **more: object) -> None:
        say(str(message))

    with warnings.catch_warnings():
        warnings.showwarning = show
        warnings.filterwarnings("default", category=UserWarning)
        yield
