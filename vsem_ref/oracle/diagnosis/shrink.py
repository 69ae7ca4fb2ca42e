"""Making a failing input small enough to check by hand. It works on any JSON."""

import json
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sized
from itertools import islice

from vsem_ref.oracle.definition import Args
from vsem_ref.oracle.definition.values import is_number

Path = tuple[object, ...]  # the keys and indices that lead to a part of the arguments
Edits = Mapping[Path, object]
SHARES = 2, 4, 16, 64, 1024  # A list loses a half, then a quarter, and so on down to one item.
LONG, CUTS_IF_LONG, CUTS = 200, 2, 64  # Of a long list, only the last pieces are tried.


def shrink(args: Args, fails: Callable[[Args], bool], go_on: Callable[[], bool]) -> Args:
    """Take the first smaller input that still fails, and again, while `go_on` allows."""
    tried = set()
    while True:
        for edits in _smaller(args):
            if not go_on():
                return args
            candidate = {name: _edited(value, edits, (name,)) for name, value in args.items()}
            if (text := json.dumps(candidate)) not in tried:
                tried.add(text)
                if fails(candidate):
                    args = candidate
                    break
        else:
            return args


def _smaller(args: Args) -> Iterator[Edits]:
    nodes = dict(_nodes(args))
    yield from _shorter({p: x for p, x in nodes.items() if p and isinstance(x, list | dict) and x})
    numbers = {path: x for path, x in nodes.items() if is_number(x)}
    yield {path: _rounded(x, 1) for path, x in numbers.items() if len(path) > 1}
    for path, x in numbers.items():
        for plainer in _plainer(x):
            yield {path: plainer}


def _shorter(collections: Mapping[Path, Sized]) -> Iterator[Edits]:
    # Lists of one length may be a dimension, which must shrink in all of them together.
    alike: defaultdict[object, list[Path]] = defaultdict(list)
    for path, items in collections.items():
        is_flat = isinstance(items, list) and not isinstance(items[0], list)
        for likeness in (len(items), is_flat), len(items), path:
            alike[likeness].append(path)
    groups = list(dict.fromkeys(map(tuple, alike.values())))
    groups.sort(key=lambda paths: len(collections[paths[0]]) * len(paths), reverse=True)
    for share in SHARES:
        for paths in groups:
            length = len(collections[paths[0]])
            cut = math.ceil(length / share)
            starts = reversed(range(0, length, cut))
            for start in islice(starts, CUTS_IF_LONG if length >= LONG else CUTS):
                yield {path: _without(collections[path], start, cut) for path in paths}


def _plainer(x: float) -> Iterator[float]:
    """Numbers of the same type with fewer digits, or as many and nearer to 0."""
    for y in 0, 1, 2, -1, abs(x), x / 10, x / 2, _rounded(x, 1), _rounded(x, 2):
        y = type(x)(y)
        if _clutter(y) < _clutter(x):
            yield y


def _rounded(x: float, digits: int) -> float:
    return type(x)(float(f"{x:.{digits}g}"))


def _clutter(x: float) -> tuple[int, float]:
    return len(repr(x).removesuffix(".0")), abs(x)


def _nodes(value: object, path: Path = ()) -> Iterator[tuple[Path, object]]:
    yield path, value
    if isinstance(value, list | dict):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _nodes(part, (*path, key))


def _without(items: object, start: int, count: int) -> object:
    if isinstance(items, dict):
        pairs = list(items.items())
        return dict(pairs[:start] + pairs[start + count :])
    assert isinstance(items, list)
    return items[:start] + items[start + count :]


def _edited(value: object, edits: Edits, path: Path) -> object:
    if path in edits:
        return edits[path]
    if isinstance(value, dict):
        return {key: _edited(part, edits, (*path, key)) for key, part in value.items()}
    if isinstance(value, list):
        return [_edited(part, edits, (*path, i)) for i, part in enumerate(value)]
    return value
