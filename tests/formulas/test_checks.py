"""Each check lets its boundary through and names what it refuses."""

from math import inf, nan

import numpy as np

from tests.formulas.support import (
    refusals,
)
from vsem_ref.formulas import checks


def test_boundaries_pass():
    assert checks.positive("x", 5e-324) == 5e-324
    assert [checks.integer("x", n, 2, 3) for n in (2, 3)] == [2, 3]
    assert checks.indices("x", (0, 2), 3) == [0, 2]
    assert checks.counts("x", [0]) == [0]
    assert checks.counts("x", []) == checks.matrix("x", []) == []
    assert checks.vector("x", [1e308, 1e308]) == [1e308, 1e308]  # though the sum overflows
    assert checks.labels("x", [True, 0], 2) == [1, 0]
    checks.vocabulary("x", [])


def test_numpy_numbers_become_plain():
    assert type(checks.integer("x", np.int8(1))) is int
    assert type(checks.number("x", np.float32(1))) is type(checks.positive("x", 1)) is float
    assert type(checks.vector("x", np.ones(1, np.int8))[0]) is int
    assert type(checks.vector("x", [np.int8(1)])[0]) is float
    assert type(checks.bag("x", {"a": np.float32(1)})["a"]) is float


test_refusals = refusals(
    *[("x must be a finite number", checks.number, "x", bad) for bad in (nan, inf, "1", 10**400)],
    ("x must be above 0, not 0", checks.positive, "x", 0),
    ("x must be an integer of at least 0, not -1", checks.integer, "x", -1),
    ("x must be an integer of at least 0, not 1.0", checks.integer, "x", 1.0),
    ("x must be an integer from 2 to 3, not 4", checks.integer, "x", 4, 2, 3),
    *[
        ("x must be a list of numbers", checks.vector, "x", bad)
        for bad in ("12", b"12", {0: 1}, {1}, iter([1]), 1, None)
    ],
    *[("x[1] must be a finite", checks.vector, "x", [1, bad]) for bad in (nan, None, [1], 10**400)],
    ("x has length 1, but 2 is needed", checks.vector, "x", [1], 2),
    ("x must be a list of rows, not int", checks.matrix, "x", 1),
    ("x[0] must be a list of numbers", checks.matrix, "x", [1]),
    ("x[1] has length 2, but 1", checks.matrix, "x", [[1], [1, 2]]),
    ("x[0] has length 1, but 2", checks.points, "x", [[1]], 2),
    *[("x is empty", checks.points, "x", bad) for bad in ([], [[]], np.empty((2, 0)))],
    ("x must be a list of row numbers", checks.indices, "x", 1, 3),
    *[("x[0] must be an integer from 0 to 2", checks.indices, "x", [bad], 3) for bad in (-1, 3)],
    ("x must map words to numbers, not be a list", checks.sparse, "x", []),
    ("x holds a negative count, -0.5", checks.bag, "x", {"a": 1, "b": -0.5}),
    ("x must be 0 or 1", checks.labels, "x", [1, 2], 2),
    ("vectors must map words to vectors", checks.known, "a", ["a"]),
    ("'b' has no vector", checks.known, "b", {"a": [1]}),
    ("['a'] has no vector", checks.known, ["a"], {"a": [1]}),
    ("the vector of 'a'[0]", checks.known, "a", {"a": [nan]}),
    ("x must be a list of tokens, not str", checks.tokens, "x", "ab"),
    ("x must be a list of lists of tokens", checks.texts, "x", "ab"),
    ("x[1] holds a token that is not a string", checks.texts, "x", [["a"], [1]]),
    ("x holds 'b' more than once", checks.vocabulary, "x", ["a", "b", "b"]),
    *[("x is not a regular expression", checks.pattern, "x", bad) for bad in ("(", 1)],
)
