"""The host's run: load the code, say what it is, and answer requests."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence
from typing import BinaryIO

from . import offers
from .code import Code, caller
from .errors import Unusable
from .loading import Loaded, load
from .protocol import serve
from .signatures import description


def main(source: str, name: str, ops: Sequence[str]) -> None:
    requests, replies = _private_streams()
    sys.argv = [source]
    os.environ["MPLBACKEND"] = "Agg"  # A plot would wait for its window to be closed.
    is_notebook = source.lower().endswith(".ipynb")
    try:
        loaded = load(source, may_be_a_script=bool(name))
        declared = offers.conventions(loaded, ops)
        offered, lacking = ([], {}) if name else offers.ops_of(loaded, ops)
        codes = {name: _code(loaded, source, name) for name in ([name] if name else offered)}
    except Unusable as error:
        sys.exit(f"unusable: {error}")
    remarks = loaded.remarks
    if not name:
        remarks += offers.remark_on_helpers(loaded, [op for op in ops if op not in offered])
    found = vars(loaded.module)
    hello = {
        "name": found.get("NAME", os.path.basename(source)),
        "ops": declared if name else {op: declared.get(op, {}) for op in offered},
        "code": {name: description(code) for name, code in codes.items()},
        "lacking": lacking,
        "is_notebook": is_notebook,
        "lost": loaded.lost,
        "definitions": [] if name else list(offers.definitions(loaded)),
        "remarks": remarks,
    }
    functions = {op: found[op] for op in offered}
    serve(hello, {**functions, "call": caller(codes)}, requests, replies)


def _private_streams() -> tuple[BinaryIO, BinaryIO]:
    """The protocol moves to other descriptors, so that the code may print and cannot read it."""
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if isinstance(sys.stderr, io.TextIOWrapper):  # On Windows, a pipe has a local encoding.
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.stdout = sys.stderr
    return requests, replies


def _code(loaded: Loaded, source: str, name: str) -> Code:
    try:
        return Code(loaded.module, name, is_notebook=source.lower().endswith(".ipynb"))
    except AttributeError:
        file, head = os.path.basename(source), name.partition(".")[0]
        if head in loaded.lost:
            raise Unusable(f"{file} leaves {head} undefined: {loaded.lost[head]}") from None
        others = ", ".join(offers.definitions(loaded)) or "no function"
        raise Unusable(f"{file} has no {name}; it defines {others[:500]}") from None
