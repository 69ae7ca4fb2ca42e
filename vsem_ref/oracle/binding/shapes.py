"""Whether an answer is laid out as the op's result is. Its numbers play no part in this."""

from collections.abc import Iterator
from enum import IntEnum

from vsem_ref.oracle.definition.values import is_number, leaves, parts


class Fit(IntEnum):
    NONE = 0
    LOOSE = 1  # It is of the right kind, with other lengths, or with nothing in it.
    EXACT = 2


def fit(expected: object, answer: object) -> Fit:
    """For a result, or a part of one, in which the keys of any mapping are words."""
    # Code that is given a word where it wants a document counts letters, and the other way round.
    for wanted, found in zip(_keys_by_level(expected), _keys_by_level(answer)):
        if 2 * len(wanted & found) < min(len(wanted), len(found)):
            return Fit.NONE
    has_a_number = any(x == x for x in leaves(answer))
    return min(_fit(expected, answer), Fit.EXACT if has_a_number else Fit.LOOSE)


def is_of_the_kind(expected: object, answer: object) -> bool:
    """Whether they are nested alike, whatever their lengths and their words."""
    if isinstance(expected, dict) and isinstance(answer, dict) and answer.keys() >= expected.keys():
        return all(is_of_the_kind(part, answer[key]) for key, part in expected.items())
    return _fit(expected, answer) is not Fit.NONE


def _fit(expected: object, answer: object) -> Fit:
    if isinstance(expected, list) and isinstance(answer, list):
        lengths = Fit.EXACT if len(expected) == len(answer) else Fit.LOOSE
        return min([lengths, *map(_fit, expected, answer)])
    if isinstance(expected, dict) and isinstance(answer, dict):
        model = next(iter(expected.values()), 0.0)
        return min([Fit.EXACT, *(_fit(model, part) for part in answer.values())])
    if isinstance(expected, str):
        return Fit.EXACT if isinstance(answer, str) else Fit.NONE
    return Fit.EXACT if is_number(expected) and is_number(answer) else Fit.NONE


def _keys_by_level(value: object) -> Iterator[set[object]]:
    level = [value]
    while level:
        yield {key for part in level if isinstance(part, dict) for key in part}
        level = [inner for part in level for inner in parts(part) if not is_number(inner)]
