"""Write a starting adapter, which passes as it is. Put your own code in, and check it again.

The name's ending chooses the language: .py, .mjs, .c, .cpp, .go, .java, .R or .rs.

examples:
  vsem init vsem_adapter.py
  vsem init Adapter.java
"""

import argparse
import os
import sysconfig
from pathlib import Path

from vsem_ref import adapters
from vsem_ref.files.output import command_line, printable, replacing

OTHER_ENDINGS = {".r": ".R", ".cc": ".cpp", ".cxx": ".cpp"}
RUNNERS = {".java": "java", ".R": "Rscript"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", default="vsem_adapter.py", help="(vsem_adapter.py)")


def run(args: argparse.Namespace) -> int:
    starters = {path.suffix: path for path in sorted(adapters.HERE.glob("starters/starter.*"))}
    stem, ending = os.path.splitext(args.file)
    if ending.lower() in (".py", ".mjs", ".c"):  # The other languages' tools mind the case.
        ending = ending.lower()
    ending = OTHER_ENDINGS.get(ending, ending)
    if ending not in starters:
        raise ValueError(f"{args.file}: the name must end in {', '.join(starters)}")
    is_hidden = os.path.basename(stem).startswith((".", "_"))
    if ending == ".go" and (is_hidden or stem.endswith("_test")):
        raise ValueError(f"{args.file}: Go builds no program from a file with such a name")
    if os.path.lexists(args.file):
        raise ValueError(f"{args.file} exists, and is left as it is")
    with replacing(args.file) as file:
        file.write(starters[ending].read_bytes())
    commands = map(command_line, _next_commands(args.file, ending))
    print(printable(f"Wrote {args.file}. Next: {' && '.join(commands)}"))
    return 0


def _next_commands(file: str, ending: str) -> list[list[str]]:
    looks_like_an_option = file.startswith(("-", "@"))
    source = os.path.join(os.curdir, file) if looks_like_an_option else file
    if ending in adapters.PYTHON + adapters.JAVASCRIPT:
        return [["vsem", "check", source]]
    if ending in RUNNERS:
        return [["vsem", "check", "--", RUNNERS[ending], source]]
    program = _unused_name(Path(file).stem)
    build = {
        ".c": ["cc", "-x", "c", source, "-o", program, "-lm"],
        ".cpp": ["c++", "-std=c++17", source, "-o", program],
        ".go": ["go", "build", "-o", program, source],
        ".rs": ["rustc", "--edition=2021", "--crate-name=adapter", source, "-o", program],
    }
    return [build[ending], ["vsem", "check", "--", program]]


def _unused_name(stem: str) -> str:
    """For the compiled program, which would replace any file of that name."""
    while os.path.lexists(name := stem + sysconfig.get_config_var("EXE")):
        stem += "_"
    return os.path.join(os.curdir, name)
