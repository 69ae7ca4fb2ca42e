"""Whether two answers are the same for the purpose of an experiment."""

import math

from vsem_ref.oracle.definition import NoResult
from vsem_ref.oracle.definition.values import is_number

CLOSE = 1e-4  # well above float32's rounding, and well below what a wrong formula does


def alike(first: object, second: object, factor: float = 1.0) -> bool:
    """Whether the second is the first, with each number multiplied by a factor."""
    if isinstance(first, NoResult) or isinstance(second, NoResult):
        return isinstance(first, NoResult) and isinstance(second, NoResult)
    if isinstance(first, dict) and isinstance(second, dict):
        keys = first.keys() | second.keys()
        return all(alike(first.get(key, 0), second.get(key, 0), factor) for key in keys)
    if isinstance(first, list) and isinstance(second, list):
        return len(first) == len(second) and all(alike(x, y, factor) for x, y in zip(first, second))
    if is_number(first) and is_number(second):
        both_nan = math.isnan(first) and math.isnan(second)
        return both_nan or math.isclose(first * factor, second, rel_tol=CLOSE, abs_tol=CLOSE / 100)
    return first == second
