"""The entry point. A command's module is imported only when it runs, so start-up stays quick.

Each command is a module of this package with `configure(parser)` and `run(args) -> int`.
Its docstring is its `--help`, and ends with an example.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from vsem_ref.files.output import printable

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
        "debias": "remove a bias direction from vectors",
        "dat": "score the Divergent Association Task",
        "classify": "train and test a classifier on labelled text",
    },
}


def overview() -> str:
    lines = ["usage: vsem COMMAND [options]    (vsem COMMAND --help has an example)"]
    for heading, commands in COMMANDS.items():
        lines += ["", heading, *(f"  {name:<12}{job}" for name, job in commands.items())]
    return "\n".join(lines)


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command. Bad input ends in one line on standard error and status 2."""
    name, *rest = (sys.argv[1:] if argv is None else argv) or [""]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    if name in ("-h", "--help"):
        print(overview())
        return 0
    if not any(name in commands for commands in COMMANDS.values()):
        print(f"vsem: no command {name!r}\n" * bool(name) + overview(), file=sys.stderr)
        return 2
    try:
        command = import_module(f"vsem_ref.cli.{name}")
        parser = argparse.ArgumentParser(
            prog=f"vsem {name}",
            description=command.__doc__,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        command.configure(parser)
        parser.set_defaults(typed=rest)
        simple = "--" in rest or name == "plot"  # Elsewhere, options may stand between arguments.
        parse = parser.parse_args if simple else parser.parse_intermixed_args
        status: int = command.run(parse(rest))
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except (OSError, ValueError, ArithmeticError) as error:
        named = isinstance(error, OSError) and error.filename
        message = f"{named}: {getattr(error, 'strerror', '')}" if named else str(error)
        print(f"vsem {name}:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
        return 2
