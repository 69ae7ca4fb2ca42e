"""The dot product, the norm, the cosine, the distance and the arithmetic of vectors."""

from math import isclose, nan

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.spatial import distance
from sklearn.metrics.pairwise import cosine_similarity

from tests.formulas import exact
from tests.formulas.support import close, directions, numbers, refusals, rows, ulps, vectors
from vsem_ref.formulas.vectors import (
    add,
    cosine,
    dot,
    euclidean,
    mean,
    norm,
    pairwise_cosine,
    product,
    reject,
    scale,
    sparse_cosine,
    subtract,
    transpose,
    unit,
)

powers = st.integers(-200, 200).map(lambda n: 10.0**n)


@given(directions(), directions(), powers, powers)
@example([1, 2, 3], [3, 1, 2], 1e-200, 1e-200)
@example([1, 2, 3], [3, 1, 2], 1e160, 1e160)
@example([1, 1, 0], [1, 0, 0], 5e-324, 1e100)
@example([1, 0, 0], [1, 1, 0], 1e100, 5e-324)
@example([1, 1, 1], [1, 1, 0], 1.7e308, 1)
def test_cosine_agrees_with_mpmath_at_any_scale(v, w, a, b):
    v, w = [a * x for x in v], [b * x for x in w]
    assert ulps(cosine(v, w), exact.cosine(v, w)) <= 4
    assert ulps(unit(v), exact.unit(v)) <= 2


@given(directions(), directions(), st.permutations(range(3)))
def test_cosine_ignores_order(v, w, order):
    assert cosine(v, w) == cosine(w, v) == -cosine([-x for x in v], w)
    assert close(cosine([v[i] for i in order], [w[i] for i in order]), cosine(v, w))


@given(directions(), st.floats(0.1, 10))
@example([1, 1, 1], 1)
def test_cosine_never_leaves_its_range(v, times):
    assert 1 - 1e-15 <= cosine(v, scale(v, times)) <= 1
    assert -1 <= cosine(v, scale(v, -times)) <= -1 + 1e-15


@given(directions(), directions())
def test_cosine_agrees_with_the_libraries(v, w):
    assert close(cosine(v, w), 1 - distance.cosine(v, w))
    assert close(cosine(v, w), cosine_similarity([v], [w])[0, 0])


@given(rows(), rows(), powers)
@example([[1, 1, 1]], [[1, 1, 1], [-1, -1, -1]], 1)
def test_pairwise_cosine_agrees_with_mpmath_and_scikit_learn(a, b, size):
    table = pairwise_cosine([scale(v, size) for v in a], b)
    assert ulps(table, exact.pairwise_cosine(a, b)) <= 4 and np.abs(table).max() <= 1
    assert close(table, cosine_similarity(a, b))
    assert pairwise_cosine(b, a) == transpose(pairwise_cosine(a, b))


@given(rows(), rows())
def test_a_zero_row_gets_nan_and_disturbs_no_other(a, b):
    table = np.array(pairwise_cosine([[0, 0, 0], *a], [[0, 0, 0], *b]))
    assert np.isnan(table[0]).all() and np.isnan(table[:, 0]).all()
    assert table[1:, 1:].tolist() == pairwise_cosine(a, b)


@given(directions(), directions())
def test_sparse_cosine_is_the_dense_one(v, w):
    sparse = [{key: x for key, x in zip("abc", u) if x} for u in (v, w)]
    assert ulps(sparse_cosine(*sparse), exact.cosine(v, w)) <= 4


@given(vectors(), vectors(), powers)
@example([10000, 10000, 0], [10001, 10000, 0], 1e200)
def test_euclidean_agrees_with_mpmath_at_any_scale(v, w, size):
    v, w = scale(v, size), scale(w, size)
    assert isclose(euclidean(v, w), exact.euclidean(v, w), rel_tol=1e-15, abs_tol=1e-320)


@given(vectors(), vectors(), vectors())
def test_euclidean_is_a_metric_and_agrees_with_scipy(u, v, w):
    assert euclidean(v, v) == 0 and euclidean(v, w) == euclidean(w, v)
    assert euclidean(u, w) <= (euclidean(u, v) + euclidean(v, w)) * (1 + 1e-15)
    assert close(euclidean(v, w), distance.euclidean(v, w))


@given(vectors(), vectors(), numbers, rows())
def test_arithmetic_agrees_with_numpy(v, w, times, matrix):
    assert close([dot(v, w), norm(v)], [np.dot(v, w), np.linalg.norm(v)])
    assert close([add(v, w), add(v, w, times)], [np.add(v, w), v + times * np.array(w)])
    assert close(subtract(v, w), np.subtract(v, w))
    assert close(scale(v, times), np.multiply(v, times))
    assert close(mean(matrix), np.mean(matrix, 0))
    assert close(product(matrix, v), np.dot(matrix, v))
    assert transpose(matrix) == np.transpose(matrix).tolist()


@given(vectors(), directions())
def test_reject_leaves_a_right_angle(v, direction):
    rest = reject(v, g := unit(direction))
    assert close([dot(rest, g), dot(rest, rest) + dot(v, g) ** 2], [0, dot(v, v)])


def test_sums_are_not_rounded_on_the_way():
    assert dot([1e100, 1, -1e100], [1, 1, 1]) == 1
    assert mean([[1e100], [3], [-1e100]]) == [1]


test_refusals = refusals(
    ("zero vector", cosine, [0, 0], [1, 2]),
    ("zero vector", cosine, [1e200], [0]),
    ("zero vector", cosine, [], []),
    ("w has length 1, but 2", cosine, [1, 2], [1]),
    ("v[0]", cosine, [nan], [1]),
    ("w has length 1, but 2", euclidean, [1, 2], [1]),
    ("v[0]", euclidean, [nan], [1]),
    ("zero vector", sparse_cosine, {"a": 1}, {}),
    ("a is empty", pairwise_cosine, [], [[1]]),
    ("b[0] has length 2, but 1", pairwise_cosine, [[1]], [[1, 2]]),
    ("b[1] has length 2, but 1", pairwise_cosine, [[1]], [[1], [1, 2]]),
    ("v must map", sparse_cosine, [1], {}),
    ("w must map", sparse_cosine, {}, [1]),
)
