"""Making a failing input small enough to check by hand. It works on any JSON."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from vsem_ref.oracle.op import Args

Path = tuple[Any, ...]
Edits = dict[Path, Any]


def shrink(args: Args, fails: Callable[[Args], bool], go_on: Callable[[], bool]) -> Args:
    """Take the first smaller input that still fails, and again, while `go_on` allows."""
    tried = set()
    while True:
        for edits in _smaller(args):
            if not go_on():
                return args
            candidate: Args = _edited(args, edits)
            if (key := hash(json.dumps(candidate))) not in tried:
                tried.add(key)
                if fails(candidate):
                    args = candidate
                    break
        else:
            return args


def _smaller(args: Args) -> Iterator[Edits]:
    nodes = dict(_nodes(args))
    # Lists of one length may be a dimension, which must shrink in all of them together.
    alike: defaultdict[object, list[Path]] = defaultdict(list)
    for path, node in nodes.items():
        if path and isinstance(node, list | dict) and node:
            flat = isinstance(node, list) and not isinstance(node[0], list)
            for group in (len(node), flat), len(node), path:
                alike[group].append(path)
    groups = sorted(
        dict.fromkeys(map(tuple, alike.values())), key=lambda g: -len(nodes[g[0]]) * len(g)
    )
    for share in 2, 4, 16, 64, 1024, 2**20:
        for paths in groups:
            length = len(nodes[paths[0]])
            cut = -(-length // share)
            for start in list(range(0, length, cut))[::-1][: 64 if length < 200 else 2]:
                yield {path: _without(nodes[path], start, cut) for path in paths}
    values = {path: x for path, x in nodes.items() if type(x) in (int, float)}
    if rounder := {
        p: y for p, x in values.items() if (y := type(x)(float(f"{x:.1g}"))) != x and p[1:]
    }:
        yield rounder
    for path, x in values.items():
        for y in _plainer(x):
            yield {path: y}


def _plainer(x: float) -> Iterator[float]:
    """Numbers of the same type with fewer digits, or as many and nearer to 0."""
    for y in 0, 1, 2, -1, abs(x), x / 10, x / 2, *(float(f"{x:.{n}g}") for n in (1, 2)):
        y = type(x)(y)
        if _bulk(y) < _bulk(x):
            yield y


def _bulk(x: float) -> tuple[int, float]:
    return len(repr(x).removesuffix(".0")), abs(x)


def _nodes(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    yield path, value
    if isinstance(value, list | dict):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            if not isinstance(part, str):
                yield from _nodes(part, (*path, key))


def _without(node: Any, start: int, count: int) -> Any:
    if isinstance(node, dict):
        return dict(_without(list(node.items()), start, count))
    return node[:start] + node[start + count :]


def _edited(value: Any, edits: Edits, path: Path = ()) -> Any:
    if path in edits:
        return edits[path]
    if isinstance(value, dict):
        return {key: _edited(part, edits, (*path, key)) for key, part in value.items()}
    if isinstance(value, list) and not (value and isinstance(value[0], str)):
        return [_edited(part, edits, (*path, i)) for i, part in enumerate(value)]
    return value
