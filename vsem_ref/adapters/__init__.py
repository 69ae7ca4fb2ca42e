"""Hosts that make a user's code speak the protocol, and ready adapters for libraries."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
PYTHON, JAVASCRIPT = (".py", ".ipynb"), (".js", ".mjs", ".cjs")
DOTTED_NAME = re.compile(r"(?!\d)[\w$]+(\.(?!\d)[\w$]+)*")


class Target(NamedTuple):
    source: str  # a file, a module, or a ready adapter
    name: str = ""  # the code to check. With none, it is the functions that are named after ops.

    @classmethod
    def of(cls, text: str) -> "Target":
        source, _, name = text.rpartition(":")
        is_a_path = text.lower().endswith(PYTHON + JAVASCRIPT)  # as C:mine.py is
        if source and DOTTED_NAME.fullmatch(name) and not is_a_path:
            return cls(source, name)
        return cls(text)

    def __str__(self) -> str:
        return f"{self.source}:{self.name}" if self.name else self.source

    @property
    def is_ready(self) -> bool:
        return not self.name and self.source in ready()


def ready() -> dict[str, Path]:
    """The ready adapters by name. Their files start with `for_`, so as not to hide the library."""
    return {p.stem[4:].replace("_", "-"): p for p in sorted(HERE.glob("libraries/for_*"))}


def command_for(text: str, ops: Sequence[str], python: str | None = None) -> list[str]:
    """The command that serves a file, some code in a file or a module, or a ready adapter."""
    target = Target.of(text)
    path = ready()[text] if target.is_ready else Path(target.source)
    ending = path.suffix.lower()
    if ending in PYTHON + JAVASCRIPT:
        if not path.is_file():
            raise ValueError(f"{target.source}: no such file")
    elif not (target.name and DOTTED_NAME.fullmatch(target.source)):
        raise ValueError(
            f"{text} is not a .py, .ipynb, .js or .mjs file, nor MODULE:NAME, nor one of"
            f" {', '.join(ready())}. To check a command, put -- before it."
        )
    if ending in JAVASCRIPT:
        return ["node", str(HERE / "node_host" / "main.mjs"), str(path), target.name, *ops]
    host = HERE / "host" / "__main__.py"
    return [python or sys.executable, str(host), str(path), target.name, *ops]
