"""Exact, approximate and wrong SVDs."""

from pathlib import Path

import numpy as np
import pytest
from scipy.sparse.linalg import svds
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.utils.extmath import randomized_svd

from tests.workflows.audit.pipelines import (
    Named,
    audited,
    causes,
    counts,
    differences,
    named,
    notes,
    printed,
    run,
    scikit_learns,
)
from vsem_ref.workflows.audit.factors import model

A = scikit_learns(counts(80, 120))
U, S, VT = svds(A, 6, random_state=0)  # The largest comes last.


def of_an_estimator(estimator):
    scores = estimator.fit_transform(A)
    return scores / estimator.singular_values_, estimator.singular_values_, estimator.components_


APPROXIMATE = {
    "TruncatedSVD": of_an_estimator(TruncatedSVD(6, random_state=0)),
    "randomized_svd": randomized_svd(A, 6, random_state=0),
}
SQUARE = np.linalg.svd(A[:9, :9])
RIGHT = {
    "in any order": ((A, U, S, VT), "by position"),
    "V and a diagonal": ((A, U, np.diag(S), VT.T), "holds V"),
    "of the transpose": ((A.T, U, S, VT), "transpose"),
    "a square V": ((A[:9, :9], SQUARE.U, SQUARE.S, SQUARE.Vh.T), "holds V"),
    "by name": (
        (
            named(A).shuffled(),
            Named(U, named(A).rows, range(6)),
            S,
            Named(VT, range(6), named(A).columns),
        ),
        "by name",
    ),
    "six digits": ((A, *(printed(x, "%.6g") for x in (U, S, VT))), "6 digits"),
}


@pytest.mark.parametrize("files, said", RIGHT.values(), ids=RIGHT)
def test_right_factors(files, said):
    result = audited("svd", *files)
    assert result["verdict"] == "conforms" and said in notes(result)


def test_float32_is_a_convention():
    result = audited("svd", A, *svds(A.astype("f4"), 6, random_state=0))
    assert differences(result) == {"precision": "float32"}


@pytest.mark.parametrize("u, s, vt", APPROXIMATE.values(), ids=APPROXIMATE)
def test_an_approximation_is_measured_and_can_be_pinned(u, s, vt):
    result, true = audited("svd", A, u, s, vt), np.linalg.svd(A, compute_uv=False)[:6]
    kept, best = 1 - np.sum((A - u * s @ vt) ** 2) / np.sum(A**2), np.sum(true**2) / np.sum(A**2)
    (cost,) = result["cost"]
    assert 0 < differences(result)["precision"] <= 0.1
    assert f"{kept:.3%}" in cost and f"{best:.3%}" in cost
    assert f"up to {100 * np.max(1 - s / true):.2g}%" in cost
    assert run("svd", A, u, s, vt, options=["--pin"]).status == run("svd", A, u, s, vt).status == 0


@pytest.mark.parametrize("factors", [(U, S, VT), *APPROXIMATE.values()])
@pytest.mark.parametrize("which", [0, 2])
def test_one_wrong_entry_is_no_approximation(factors, which):
    factors = [factor.copy() for factor in factors]
    factors[which][3, 4] += 1e-6
    assert causes(audited("svd", A, *factors)) == [None]


@pytest.mark.parametrize("value", [0.5, np.nan])
def test_a_wrong_entry_is_shown(value):
    vt = VT.copy()
    vt[1, 119] = value
    (finding,) = audited("svd", named(A), U, S, vt)["findings"]
    assert finding["detail"].startswith(f"in Vᵀ, the entry 'term119' of the vector 1 is {value}")


u, s, vt = APPROXIMATE["TruncatedSVD"]
FAULTS = {
    "not-the-largest": (U[:, :5], S[:5], VT[:5]),
    "eigenvalues": (U, S**2, VT),
    "signs-do-not-match": (-U, S, VT),
    "vectors-not-unit": (u * s, s, vt),
    "centred-matrix": of_an_estimator(PCA(6, svd_solver="full")),
    "rounded-result": (U.round(3), S.round(3), VT.round(3)),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_named(cause):
    assert causes(audited("svd", A, *FAULTS[cause])) == [cause]


def test_a_matrix_too_large_for_lapack(monkeypatch):
    monkeypatch.setattr(model, "LARGEST_DENSE", 100)
    assert audited("svd", A, U, S, VT)["verdict"] == "conforms"
    assert causes(audited("svd", A, *FAULTS["not-the-largest"])) == ["not-the-largest"]


def test_a_precision_that_allows_anything_shows_nothing():
    Path("vsem.toml").write_text("[svd]\nprecision = 1\n")
    assert audited("svd", A, 0 * U, S, 0 * VT)["verdict"] == "untested"
