"""`vsem audit`, on what scikit-learn, SciPy and NumPy make."""

import numpy as np
import pytest
import scipy.io
from scipy.sparse.linalg import svds
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer


def audited(vsem, op, *matrices, options=()):
    for i, matrix in enumerate(matrices):
        np.save(f"{i}.npy", matrix)
    files = (f"{i}.npy" for i in range(len(matrices)))
    return vsem("audit", op, *files, "--format=json", *options).json["ops"][op]


def counts(size):
    return (np.random.default_rng(0).pareto(1, (size, size)) * 3).astype(int)


def ppmi(table, alpha=1.0):
    contexts = table.sum(0) ** alpha
    with np.errstate(divide="ignore"):
        return np.maximum(np.log2(table / table.sum(1)[:, None] / (contexts / contexts.sum())), 0)


def test_scikit_learns_tfidf_of_the_plays_and_its_svds(vsem, data):
    table = CountVectorizer(input="filename").fit_transform(
        sorted((data / "shakespeare").iterdir())
    )
    weights = TfidfTransformer().fit_transform(table)
    scipy.io.mmwrite("c.mtx", table), scipy.io.mmwrite("w.mtx", weights)
    done = vsem("audit", "tfidf", "c.mtx", "w.mtx")
    assert done.status == 1 and "scikit-learn" in done.out
    assert vsem("audit", "tfidf", "c.mtx", "w.mtx", "--pin").status == 0
    assert vsem("audit", "tfidf", "c.mtx", "w.mtx").status == 0
    u, s, vt = svds(weights, 6, random_state=0)
    assert audited(vsem, "svd", weights.toarray(), u, s, vt)["verdict"] == "conforms"
    missed = audited(vsem, "svd", weights.toarray(), u[:, :5], s[:5], vt[:5])
    assert [finding["cause"] for finding in missed["findings"]] == ["not-the-largest"]


def test_one_wrong_cell_among_a_million(vsem):
    table = counts(1000)
    weights = ppmi(table, 0.75)
    weights[617, 42] += 1e-6
    (finding,) = audited(vsem, "ppmi", table, weights, options=["--alpha=0.75"])["findings"]
    assert (finding["count"], finding["args"]["row"], finding["args"]["column"]) == (1, 617, 42)


@pytest.mark.parametrize("op", ["ppmi", "tfidf"])
def test_counts_that_stopped_at_2048(vsem, op):
    weigh = (
        ppmi if op == "ppmi" else lambda table: TfidfTransformer().fit_transform(table).toarray()
    )
    result = audited(vsem, op, counts(100), weigh(np.minimum(counts(100), 2048)))
    assert [finding["cause"] for finding in result["findings"]] == ["count-saturates"]


def test_float32_is_a_convention_and_nan_a_fault(vsem):
    weights = ppmi(counts(30))
    assert (
        audited(vsem, "ppmi", counts(30), weights.astype("f4"))["conventions"]["precision"]
        == "float32"
    )
    weights[3, 4] = np.nan
    assert audited(vsem, "ppmi", counts(30), weights)["findings"][0]["actual"] == "NaN"


def test_shapes_must_match(vsem):
    np.savetxt("a.csv", np.ones((2, 3)), delimiter=","), np.savetxt("b.csv", np.ones((3, 2)))
    done = vsem("audit", "tfidf", "a.csv", "b.csv")
    assert done.status == 2 and "2 × 3" in done.err and "3 × 2" in done.err
