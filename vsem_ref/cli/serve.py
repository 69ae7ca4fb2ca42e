"""Answer the protocol on standard input and output, with the reference's own functions.

example:
  echo '{"id": 1, "op": "cosine", "args": {"v": [3, 4], "w": [4, 3]}}' | vsem serve
"""

import argparse
import sys

import vsem_ref
from vsem_ref.adapters import host
from vsem_ref.catalogue import NAMES


def configure(parser: argparse.ArgumentParser) -> None:
    pass


def run(args: argparse.Namespace) -> int:
    hello = {"name": "vsem_ref", "ops": {name: {} for name in NAMES}}
    functions = {name: getattr(vsem_ref, name) for name in NAMES}
    host.serve(hello, functions, sys.stdin.buffer, sys.stdout.buffer)
    return 0
