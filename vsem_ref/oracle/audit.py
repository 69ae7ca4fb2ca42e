"""Judging a finished matrix at full size. Each of its rows is a case for the usual judge.

It needs the `audit` extra: the matrices are SciPy sparse arrays.
"""

from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
import scipy.sparse.linalg

from vsem_ref.oracle import ops
from vsem_ref.oracle.compare import wrong_cells
from vsem_ref.oracle.identify import diagnose
from vsem_ref.oracle.judge import Diagnoser, judge
from vsem_ref.oracle.op import Case, Conventions
from vsem_ref.oracle.ops.pmi import Table
from vsem_ref.oracle.ops.svd import Operator
from vsem_ref.oracle.ops.tfidf import Corpus
from vsem_ref.oracle.results import Result
from vsem_ref.oracle.theory import Theory, Trial


def weights(name: str, counts: Any, output: Any, alpha: float, declared: Conventions) -> Result:
    """Check every cell of a tf-idf or PPMI matrix. Rows and columns count from 0."""
    if counts.shape != output.shape:
        raise ValueError(f"the counts are {_shape(counts)}, but the weights are {_shape(output)}")
    if not (counts.nnz and np.isfinite(counts.data).all() and (counts.data >= 0).all()):
        raise ValueError("the counts must be finite, at least 0, and not all 0")
    op, rows, answers = ops.find(name), _rows(counts), _rows(output)
    if name == "tfidf":
        corpus = Corpus(rows)
        inputs = [{"documents": [row], "corpus": corpus} for row in rows]
    else:
        table = Table(rows, counts.shape[1])
        inputs = [{"counts": [i], "alpha": alpha, "table": table} for i in range(len(rows))]
    trials = {
        f"row-{i}": Trial(Case(f"row-{i}", "", args), [answer], 6 * len(row))
        for i, (args, answer, row) in enumerate(zip(inputs, answers, rows))
    }
    result = judge(op, list(trials.values()), declared, diagnose=_diagnoser(output.data))
    for finding in filter(None, [*result.findings, result.example]):  # Show a cell, not a row.
        theory = Theory(
            op, op.defaults() | (declared if finding is result.example else result.conventions)
        )
        trial = next(t for t in trials.values() if t.case.args is finding.args)
        expected, i = theory.expect(trial.case), int(trial.case.id.removeprefix("row-"))
        assert expected
        (row, j), *others = wrong_cells(expected, trial.answer, theory.tolerance)
        finding.args = {"row": i, "column": row.keys[j], "count": rows[i].get(row.keys[j], 0)}
        finding.expected, finding.actual = row.expected[j], row.actual[j]
        finding.detail = f"row {i} has {len(others) + 1:,} wrong cell{'s' * bool(others)}"
    result.notes.append(f"Every cell of the {_shape(counts)} matrix was checked. A case is a row.")
    return result


def factors(matrix: Any, u: Any, s: Any, vt: Any, declared: Conventions) -> Result:
    """Check the residuals of singular triplets in any order, and that they are the largest."""
    if not np.isfinite(matrix.data).all():
        raise ValueError("the matrix must hold finite numbers")
    values = s.toarray().ravel() if 1 in s.shape else s.diagonal()
    if np.count_nonzero(values) != s.count_nonzero():
        raise ValueError("S must be a list of values, or a diagonal matrix")
    u, vt, k = u.toarray(), vt.toarray(), len(values)
    if u.shape != (matrix.shape[0], k) or vt.shape != (k, matrix.shape[1]) or k > min(matrix.shape):
        raise ValueError(
            f"for a {_shape(matrix)} matrix and {k} singular values,"
            f" U must be {matrix.shape[0]:,} × {k}"
            f" and Vᵀ {k} × {matrix.shape[1]:,}, not {_shape(u)} and {_shape(vt)}"
        )
    order, largest = np.argsort(-values, kind="stable"), _largest(matrix, k)
    answer = {"u": u[:, order].tolist(), "s": values[order].tolist(), "vt": vt[order].tolist()}
    operator = Operator(
        matrix.shape,
        lambda v: (matrix @ np.array(v)).tolist(),
        lambda v: (matrix.T @ np.array(v)).tolist(),
        lambda k: largest[:k],
    )
    trial = Trial(Case("factors", "", {"matrix": operator, "k": k}), answer, u.size + vt.size)
    result = judge(ops.find("svd"), [trial], declared, diagnose=_diagnoser(vt.ravel()))
    for finding in filter(None, [*result.findings, result.example]):
        finding.args, finding.expected, finding.actual = (
            {"shape": matrix.shape, "k": k},
            {"s": largest[:k]},
            {"s": answer["s"]},
        )
    result.compared = 1
    return result


def _diagnoser(numbers: Any) -> Diagnoser:
    """float32 is tried only if the numbers have its digits: else it could excuse one wrong cell."""
    sample = numbers[:: len(numbers) // 1000 + 1].tolist()
    with np.errstate(over="ignore"):
        short = [x in (float(np.float32(x)), float(f"{x:.9g}")) for x in sample]
    return partial(diagnose, float32=2 * sum(short) > len(short))


def _largest(matrix: Any, k: int) -> list[float]:
    """The true singular values: all of them from LAPACK, or for a huge matrix k from ARPACK."""
    if matrix.shape[0] * matrix.shape[1] <= 2 * 10**7 or k == min(matrix.shape):
        return list(map(float, np.linalg.svd(matrix.toarray(), compute_uv=False)))
    start = np.random.default_rng(0).standard_normal(min(matrix.shape))
    found = scipy.sparse.linalg.svds(matrix, k, v0=start, return_singular_vectors=False)
    return sorted(map(float, found), reverse=True)


def _rows(matrix: Any) -> list[dict[Any, float]]:
    matrix.eliminate_zeros()
    names = np.arange(matrix.shape[1]).astype(object)  # All rows share one int for each column.
    return [
        dict(zip(names[matrix.indices[start:end]], matrix.data[start:end].tolist()))
        for start, end in pairwise(matrix.indptr)
    ]


def _shape(matrix: Any) -> str:
    return f"{matrix.shape[0]:,} × {matrix.shape[1]:,}"
