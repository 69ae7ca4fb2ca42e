"""Factorisations, alignments and training steps.

The alignments take two matrices, the one to move and then the base, and return the rotation.
"""

import numpy as np
from scipy import linalg
from scipy.special import expit

from tests.implementations import faulty, sound


def _truncated(u, s, vt, k):
    return {"u": u[:, :k], "s": s[:k], "vt": vt[:k]}


def _weights(s, power):
    return np.where(s > 1e-13 * s[0], s**power, 0)


@faulty("svd")
def svd_auto_sketch(matrix, k):
    """With both sides over 75 and k under a quarter of each, it trusts one random sketch."""
    matrix = np.asarray(matrix, float)
    side = min(matrix.shape)
    if side <= 75 or 4 * k >= side:
        return _truncated(*np.linalg.svd(matrix, full_matrices=False), k)
    probes = np.random.default_rng(0).standard_normal((matrix.shape[1], k + 5))
    basis, _ = np.linalg.qr(matrix @ probes)
    u, s, vt = np.linalg.svd(basis.T @ matrix, full_matrices=False)
    return _truncated(basis @ u, s, vt, k)


@sound("svd")
def svd_after_qr(matrix, k):
    """The long side is reduced by QR, and the small triangle is factorised."""
    matrix = np.asarray(matrix, float)
    wide = matrix.shape[0] < matrix.shape[1]
    q, r = np.linalg.qr(matrix.T if wide else matrix)
    u, s, vt = linalg.svd(r, lapack_driver="gesvd")
    u = q @ u
    return _truncated(vt.T, s, u.T, k) if wide else _truncated(u, s, vt, k)


@faulty("lsa")
def lsa_tall_shortcut(matrix, k, power):
    """From 56 rows, if they are thrice the columns or more, A·V is taken for U, and not U·S."""
    matrix = np.asarray(matrix, float)
    m, n = matrix.shape
    if m >= 56 and m >= 3 * n:
        _, s, vt = np.linalg.svd(np.linalg.qr(matrix, mode="r"))
        u = matrix @ vt.T
    else:
        u, s, _ = np.linalg.svd(matrix, full_matrices=False)
    return u[:, :k] * _weights(s[:k], power)


@sound("lsa")
def lsa_compressed_columns(matrix, k, power):
    """Columns are folded, 40 at a time, into a triangle with the same left singular vectors."""
    matrix = np.asarray(matrix, float)
    triangle = np.empty((0, len(matrix)))
    for start in range(0, matrix.shape[1], 40):
        triangle = np.linalg.qr(np.vstack([triangle, matrix[:, start : start + 40].T]), mode="r")
    u, s, _ = np.linalg.svd(triangle.T, full_matrices=False)
    return u[:, :k] * _weights(s[:k], power)


@faulty("procrustes")
def procrustes_newton_schulz(**matrices):
    """Past 36 dimensions, 12 Newton-Schulz steps replace the SVD, too few for weak directions."""
    moving, base = (np.asarray(rows, float) for rows in matrices.values())
    cross = moving.T @ base
    if len(cross) <= 36:
        u, _, vt = np.linalg.svd(cross)
        return u @ vt
    rotation = cross / (np.linalg.norm(cross) or 1)
    for _ in range(12):
        rotation = 1.5 * rotation - 0.5 * rotation @ rotation.T @ rotation
    return rotation


@sound("procrustes")
def procrustes_streamed(**matrices):
    """The cross product is summed over chunks of 50 rows, and its polar factor is returned."""
    moving, base = (np.asarray(rows, float) for rows in matrices.values())
    chunks = [slice(start, start + 50) for start in range(0, len(base), 50)]
    return linalg.polar(sum(moving[chunk].T @ base[chunk] for chunk in chunks))[0]


@faulty("sgns_step", precision="float32")
def sgns_scattered(inputs, outputs, target, positive, negatives, rate):
    """From 12 negatives, one indexed write updates the outputs, so a repeated row moves once."""
    inputs, outputs = np.array(inputs, np.float32), np.array(outputs, np.float32)
    ids = np.array([positive, *negatives])
    errors = expit(outputs[ids] @ inputs[target])
    errors[0] -= 1
    steps = rate * np.outer(errors, inputs[target])
    inputs[target] -= rate * (errors @ outputs[ids])
    if len(negatives) >= 12:
        outputs[ids] -= steps
    else:
        for row, step in zip(ids, steps):
            outputs[row] -= step
    return {"inputs": inputs, "outputs": outputs}


@sound("sgns_step", precision="float32")
def sgns_grouped(inputs, outputs, target, positive, negatives, rate):
    """Repeated rows are grouped, so one float32 outer product updates all the outputs."""
    inputs, outputs = np.array(inputs, np.float32), np.array(outputs, np.float32)
    ids, repeats = np.unique([positive, *negatives], return_counts=True)
    word, contexts = inputs[target].copy(), outputs[ids]
    errors = repeats.astype(np.float32) * expit(contexts @ word) - (ids == positive)
    inputs[target] -= rate * (errors @ contexts)
    outputs[ids] -= rate * np.outer(errors, word)
    return {"inputs": inputs, "outputs": outputs}
