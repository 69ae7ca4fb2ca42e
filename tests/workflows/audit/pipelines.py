"""Counts, the weights that libraries and plain NumPy give them, and an audit of both."""

import csv
import json
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from typing import NamedTuple

import numpy as np
import scipy.sparse
from sklearn.feature_extraction.text import TfidfTransformer

from tests.conftest import Outcome
from vsem_ref.cli.main import main

SCIKIT_LEARN = {"tf": "raw", "idf": "smooth-plus-one", "idf_base": "e", "norm": "l2"}


class Named(NamedTuple):
    """It is saved as pandas saves a DataFrame."""

    values: np.ndarray
    rows: list
    columns: list
    index_name: str = ""

    @property
    def T(self):
        return Named(self.values.T, self.columns, self.rows)

    def shuffled(self):
        i, j = (np.random.default_rng(1).permutation(n) for n in self.values.shape)
        return Named(self.values[i][:, j], np.take(self.rows, i), np.take(self.columns, j))


def named(values):
    height, width = values.shape
    return Named(values, [f"doc{i}" for i in range(height)], [f"term{j}" for j in range(width)])


def counts(height=20, width=30, tokens=60, seed=0):
    """Documents of different lengths, whose terms follow Zipf's law. None is unused."""
    random, zipf = np.random.default_rng(seed), 1 / np.arange(1, width + 1)
    table = random.multinomial(random.integers(tokens // 2, tokens * 2, height), zipf / zipf.sum())
    table[random.integers(height, size=width), np.arange(width)] += 1
    return table


def lectures(table):
    return np.log10(table + 1) * np.log10(len(table) / (table > 0).sum(0))


def scikit_learns(table, fit=None, **options):
    fitted = TfidfTransformer(**options).fit(table if fit is None else fit)
    return fitted.transform(table).toarray()


def pmi(table, alpha=1.0, guard=0.0):
    words, contexts = table.sum(1) / table.sum(), table.sum(0) ** alpha
    with np.errstate(all="ignore"):
        return np.log2(table / table.sum() / (np.outer(words, contexts / contexts.sum()) + guard))


def ppmi(table, alpha=1.0, guard=0.0):
    return np.maximum(pmi(table, alpha, guard), 0)


def printed(values, style):
    return np.vectorize(lambda x: float(style % x))(values)


def saved(stem, matrix):
    if isinstance(matrix, str):
        return matrix
    if isinstance(matrix, Named):
        with open(f"{stem}.csv", "w", newline="") as file:
            rows = ([name, *row] for name, row in zip(matrix.rows, matrix.values.tolist()))
            csv.writer(file).writerows([[matrix.index_name, *matrix.columns], *rows])
        return f"{stem}.csv"
    if scipy.sparse.issparse(matrix):
        scipy.sparse.save_npz(f"{stem}.npz", matrix, compressed=False)
        return f"{stem}.npz"
    np.save(f"{stem}.npy", matrix)
    return f"{stem}.npy"


def run(op, *matrices, options=()):
    """In this process, and in the current folder."""
    files = [saved(i, matrix) for i, matrix in enumerate(matrices)]
    with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as err:
        status = main(["audit", op, *files, *options])
    return Outcome(status, out.getvalue(), err.getvalue())


def audited(op, *matrices, options=()):
    """The op's part of the JSON report."""
    done = run(op, *matrices, options=["--format=json", *options])
    assert done.out, done.err
    return json.loads(done.out)["ops"][op]


def differences(result):
    """Those of a result that has no finding."""
    assert result["verdict"] in ("conforms", "differs"), result["findings"]
    return {key: result["conventions"][key] for key in result["differences"]}


def causes(result):
    return [finding["cause"] for finding in result["findings"]]


def notes(result):
    return " ".join(result["notes"])
