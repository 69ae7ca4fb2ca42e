"""Singular vectors, alignments and steps of skip-gram."""

import numpy as np
from scipy import linalg, special

from tests.implementations import faulty, sound


def _leading(matrix, k):
    u, s, vt = np.linalg.svd(matrix, full_matrices=False)
    return u[:, :k], s[:k], vt[:k]


def _stretched(u, s, power):
    return u * np.where(s > 1e-13 * s.max(), s**power, 0)


@faulty("svd")
def svd_sketched_when_large(matrix, k):
    """With both sides over 80 and k under a quarter of them, one unrefined sketch is used."""
    matrix = np.asarray(matrix, dtype=np.float64)
    side = min(matrix.shape)
    if side <= 80 or 4 * k >= side:
        u, s, vt = _leading(matrix, k)
    else:
        probes = np.random.default_rng(0).standard_normal((matrix.shape[1], k + 5))
        basis = np.linalg.qr(matrix @ probes)[0]
        u, s, vt = _leading(basis.T @ matrix, k)
        u = basis @ u
    return {"u": u, "s": s, "vt": vt}


@sound("svd", precision="float32")
def svd_after_qr(matrix, k):
    """The longer side is first reduced by QR, and the square factor decomposed in float32."""
    matrix = np.asarray(matrix, dtype=np.float32)
    wide = matrix.shape[0] < matrix.shape[1]
    q, r = linalg.qr(matrix.T if wide else matrix, mode="economic")
    u, s, vt = linalg.svd(r)
    u, s, vt = q @ u[:, :k], s[:k], vt[:k]
    return {"u": vt.T, "s": s, "vt": u.T} if wide else {"u": u, "s": s, "vt": vt}


@faulty("lsa")
def lsa_by_gram_when_wide(matrix, k, power):
    """With 60 or more columns and at most half as many rows, eigenvalues are used unrooted."""
    matrix = np.asarray(matrix, dtype=np.float64)
    m, n = matrix.shape
    if n < max(60, 2 * m):
        u, s, _ = _leading(matrix, k)
    else:
        values, vectors = np.linalg.eigh(matrix @ matrix.T)
        u, s = vectors[:, ::-1][:, :k], np.maximum(values[::-1][:k], 0)
    return _stretched(u, s, power)


@sound("lsa")
def lsa_from_stacked_triangles(matrix, k, power):
    """Blocks of 48 documents are folded into one triangular factor, which is then decomposed."""
    documents = np.asarray(matrix, dtype=np.float64).T
    triangle = documents[:0]
    for start in range(0, len(documents), 48):
        triangle = np.linalg.qr(np.vstack([triangle, documents[start : start + 48]]), mode="r")
    u, s, _ = _leading(triangle.T, k)
    return _stretched(u, s, power)


@faulty("procrustes")
def procrustes_by_few_iterations(source, target):
    """Past 56 dimensions, 12 Newton-Schulz steps stand in for the SVD, and do not converge."""
    cross = np.asarray(source, dtype=np.float64).T @ np.asarray(target, dtype=np.float64)
    if len(cross) <= 56:
        u, _, vt = np.linalg.svd(cross)
        return u @ vt
    turn = cross / np.linalg.norm(cross)
    for _ in range(12):
        turn = 1.5 * turn - 0.5 * turn @ turn.T @ turn
    return turn


@sound("procrustes")
def procrustes_by_polar_factor(source, target):
    """The cross product is gathered over chunks of 100 rows, and its polar factor taken."""
    source, target = (np.asarray(x, dtype=np.float64) for x in (source, target))
    starts = range(0, len(source), 100)
    return linalg.polar(sum(source[i : i + 100].T @ target[i : i + 100] for i in starts))[0]


def _step_parts(inputs, outputs, target, positive, negatives, rate, dtype=np.float64):
    """Copies of both tables, the output rows in play, and each one's error times the rate."""
    inputs, outputs = np.array(inputs, dtype=dtype), np.array(outputs, dtype=dtype)
    rows = np.array([positive, *negatives])
    scores = outputs[rows] @ inputs[target]
    errors = special.expit(scores)
    errors[0] = -special.expit(-scores[0])
    return inputs, outputs, rows, rate * errors


@faulty("sgns_step")
def sgns_scatter_for_many_negatives(inputs, outputs, target, positive, negatives, rate):
    """Past 12 negatives, one indexed subtraction updates a repeated row only once."""
    inputs, outputs, rows, errors = _step_parts(inputs, outputs, target, positive, negatives, rate)
    pull = errors @ outputs[rows]
    if len(negatives) > 12:
        outputs[rows] -= np.outer(errors, inputs[target])
    else:
        for row, error in zip(rows, errors, strict=True):
            outputs[row] -= error * inputs[target]
    inputs[target] -= pull
    return {"inputs": inputs, "outputs": outputs}


@faulty("sgns_step", precision="float32")
def sgns_overlapping_last_register(inputs, outputs, target, positive, negatives, rate):
    """Past 64 dimensions, the last 16-lane store overlaps the one before, and updates twice."""
    inputs, outputs, rows, errors = _step_parts(
        inputs, outputs, target, positive, negatives, rate, np.float32
    )
    pull = errors @ outputs[rows]
    np.subtract.at(outputs, rows, np.outer(errors, inputs[target]))
    d = len(pull)
    width = 16 if d > 64 else d
    for start in range(0, d, width):
        first = min(start, d - width)
        inputs[target, first : first + width] -= pull[first : first + width]
    return {"inputs": inputs, "outputs": outputs}


@sound("sgns_step", precision="float32")
def sgns_with_pooled_errors(inputs, outputs, target, positive, negatives, rate):
    """The errors of repeated rows are pooled first, and one float32 outer product applies them."""
    inputs, outputs, rows, errors = _step_parts(
        inputs, outputs, target, positive, negatives, rate, np.float32
    )
    distinct, places = np.unique(rows, return_inverse=True)
    pooled = np.bincount(places, weights=errors).astype(np.float32)
    pull = pooled @ outputs[distinct]
    outputs[distinct] -= np.outer(pooled, inputs[target])
    inputs[target] -= pull
    return {"inputs": inputs, "outputs": outputs}
