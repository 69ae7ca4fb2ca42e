"""Near twins: an input with the shape, the start and the end of another, and a different middle.

Asked one after the other, they show a cache that is keyed on only a part of its input.
"""

from vsem_ref.oracle.definition.cases import Args

LONG = 16  # A list of at most so many items stays as it is, but for the long lists within it.


def twin(args: Args, other: Args) -> Args:
    """`other` has the same sizes, and gives the new middles."""
    return {name: _spliced(value, other[name]) for name, value in args.items()}


def _spliced(value: object, other: object) -> object:
    if isinstance(value, dict) and isinstance(other, dict) and len(value) == len(other):
        return dict(zip(value, _spliced_list(list(value.values()), list(other.values()))))
    if isinstance(value, list) and isinstance(other, list) and len(value) == len(other):
        return _spliced_list(value, other)
    return value


def _spliced_list(items: list[object], others: list[object]) -> list[object]:
    if len(items) <= LONG:
        return list(map(_spliced, items, others))
    half = len(items) // 2
    return items[:half] + others[half:-1] + items[-1:]
