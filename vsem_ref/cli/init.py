"""Write a starting adapter, which passes as it is. Put your own code in, and check it again.

The name's ending chooses the language: .py, .mjs or .c.

example:
  vsem init vsem_adapter.py
"""

import argparse
import os
import shlex

from vsem_ref import adapters
from vsem_ref.files.output import printable, replacing


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", default="vsem_adapter.py", help="(vsem_adapter.py)")


def run(args: argparse.Namespace) -> int:
    starters = {path.suffix: path for path in sorted(adapters.HERE.glob("starters/starter.*"))}
    ending = os.path.splitext(args.file)[1].lower()
    if ending not in starters:
        raise ValueError(f"{args.file}: the name must end in {', '.join(starters)}")
    if os.path.lexists(args.file):
        raise ValueError(f"{args.file} exists, and is left as it is")
    with replacing(args.file) as file:
        file.write(starters[ending].read_bytes())
    name = shlex.quote(args.file)
    target = (
        f"-- sh -c {shlex.quote(f'cc {name} -o adapter -lm && ./adapter')}"
        if ending == ".c"
        else name
    )
    print(printable(f"Wrote {args.file}. Next: vsem check {target}"))
    return 0
