"""Hosts that make a file of functions speak the protocol, and ready adapters for libraries."""

import sys
from pathlib import Path

HERE = Path(__file__).parent


def ready() -> dict[str, Path]:
    """The ready adapters by name. Their files start with `for_`, so as not to hide the library."""
    return {p.stem[4:].replace("_", "-"): p for p in sorted(HERE.glob("libraries/for_*"))}


def command_for(target: str, ops: list[str], python: str | None = None) -> list[str]:
    """The command that serves a Python or JavaScript file, or a library by its name."""
    path = ready().get(target, Path(target))
    if path.suffix.lower() not in (".py", ".js", ".mjs", ".cjs"):
        raise ValueError(
            f"{target} is not a .py, .js or .mjs file, nor one of {', '.join(ready())}."
            " To check a command, put -- before it."
        )
    if not path.is_file():
        raise ValueError(f"{target}: no such file")
    if path.suffix.lower() == ".py":
        return [python or sys.executable, str(HERE / "host.py"), str(path), *ops]
    return ["node", str(HERE / "host.mjs"), str(path), *ops]
