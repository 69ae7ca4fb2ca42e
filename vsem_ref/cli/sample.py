"""Write a small sample into a folder: a corpus, word lists, benchmarks and labelled text.

It is made up, and its patterns were planted; its README.txt lists them. No file is replaced.

example:
  vsem sample sample
"""

import argparse
from pathlib import Path

from vsem_ref.files.output import printable, replacing
from vsem_ref.teaching.sample.contents import contents


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", help="it is made if it does not exist")


def run(args: argparse.Namespace) -> int:
    files = {Path(args.folder, name): text.encode() for name, text in contents().items()}
    for path, content in files.items():
        if path.exists() and not (path.is_file() and path.read_bytes() == content):
            raise ValueError(f"{path} exists, and is not the sample's; name another folder")
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(content)
    note = Path(args.folder, "README.txt")
    print(printable(f"Wrote {len(files)} files. They are made up: {note} says what was planted."))
    return 0
