"""What is particular to the ops on bias. The subjects are written with NumPy."""

from functools import partial

import numpy as np
import pytest

from vsem_ref.workflows.in_process import report

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def check(op, function, quick=True, **conventions):
    (result,) = report({op: function}, {op: conventions}, quick=quick).results
    return result


def units(vectors):
    """Worked out in float32, and stored in float16."""
    v = np.float32(vectors)
    return np.float32(np.float16(v / np.linalg.norm(v, axis=-1, keepdims=True)))


def neutralise(vector, direction):
    w, g = units(vector), units(direction)
    return units(w - (w @ g) * g)


def equalise(a, b, direction):
    """As the paper has it, which is 0/0 for a pair that lies level."""
    pair, g = units([a, b]), units(direction)
    middle = pair.mean(0)
    nu = middle - (middle @ g) * g
    return nu + np.sqrt(1 - nu @ nu) * units(np.outer((pair - middle) @ g, g))


def bias_direction(pairs):
    members = units(pairs)
    return np.linalg.svd(members[:, 0] - members[:, 1], full_matrices=False)[2][0]


def direct_bias(vectors, direction, strictness):
    return np.mean(np.abs(units(vectors) @ units(direction)) ** strictness)


def relative_norm_distance(vectors, first, second, prepare=units):
    w, length = prepare(vectors), partial(np.linalg.norm, axis=1)
    return np.sum(length(w - prepare(first).mean(0)) - length(w - prepare(second).mean(0)))


def scores(words, a, b):
    return (units(words) @ units(a).T).mean(1) - (units(words) @ units(b).T).mean(1)


def weat(x, y, a, b):
    return (scores(x, a, b).mean() - scores(y, a, b).mean()) / scores(x + y, a, b).std(ddof=1)


def without_the_last_of_1536(value):
    if not isinstance(value, list):
        return value
    if isinstance(value[0], list):
        return list(map(without_the_last_of_1536, value))
    return [*value[:-1], 0] if len(value) == 1536 else value


@pytest.mark.parametrize(
    "function", [neutralise, equalise, bias_direction, direct_bias, relative_norm_distance, weat]
)
@pytest.mark.slow
def test_in_float16_only_a_lost_element_fails(function):
    def losing(**args):
        return function(**{name: without_the_last_of_1536(x) for name, x in args.items()})

    (finding,) = check(function.__name__, losing, quick=False, precision="float16").findings
    assert finding.kind == "size" and finding.cases == ["dimensions-1536"]


def test_wefes_distance_differs_and_conforms_once_pinned():
    def as_in_wefe(vectors, first, second):
        return relative_norm_distance(vectors, first, second, np.float64) / len(vectors)

    result = check("relative_norm_distance", as_in_wefe)
    assert (result.verdict, result.library) == ("differs", "WEFE")
    pinned = check("relative_norm_distance", as_in_wefe, reduction="mean", words="given")
    assert pinned.verdict == "conforms"


def test_a_level_pair_must_still_be_equalised():
    def left_alone_if_level(a, b, direction):
        pair = units([a, b])
        return pair if np.ptp(pair @ units(direction)) == 0 else equalise(a, b, direction)

    (finding,) = check("equalise", left_alone_if_level, precision="float16").findings
    assert finding.kind == "edge"
