"""Truncated SVD and orthogonal Procrustes."""

import itertools
import math

import numpy as np
from numpy.linalg import norm
from scipy import linalg

from tests.implementations import faulty, sound, variant


def _cut(u, s, vt, k):
    return {"u": u[:, :k].tolist(), "s": s[:k].tolist(), "vt": vt[:k].tolist()}


def _thin(matrix, dtype=float):
    return linalg.svd(np.array(matrix, dtype), full_matrices=False, lapack_driver="gesvd")


def _complete(a, v):
    """Find the triplets from orthonormal right singular vectors in any order."""
    v = v[:, np.argsort(-norm(a @ v, axis=0))[: min(a.shape)]]
    q, r = np.linalg.qr(a @ v)
    order = np.argsort(-abs(np.diag(r)))
    return (q * np.where(np.diag(r) < 0, -1, 1))[:, order], abs(np.diag(r))[order], v.T[order]


def _hestenes(a):
    work, v = a.copy(), np.eye(a.shape[1])
    for _ in range(60):
        still = True
        for i, j in itertools.combinations(range(len(v)), 2):
            x, y = work[:, i], work[:, j]
            if abs(x @ y) > 1e-15 * norm(x) * norm(y) + 1e-34 * norm(a) ** 2:
                angle = math.atan2(2 * (x @ y), x @ x - y @ y) / 2
                c, s, still = math.cos(angle), math.sin(angle), False
                for m in (work, v):
                    m[:, [i, j]] = m[:, [i, j]] @ [[c, -s], [s, c]]
        if still:
            break
    return _complete(a, v)


@sound("svd")
def one_sided_rotations(matrix, k):
    a = np.array(matrix, float)
    if len(a) >= len(a.T):
        return _cut(*_hestenes(a), k)
    v, s, ut = _hestenes(a.T)
    return _cut(ut.T, s, v.T, k)


@sound("svd", 1e-6)
def power_method_by_squaring(matrix, k):
    a = np.array(matrix, float)
    rest, found = np.eye(a.shape[1]), []
    for _ in range(k):
        power = (a @ rest).T @ (a @ rest)
        if not power.any():
            power = np.eye(len(power))
        for _ in range(45):
            power = power @ power.T / norm(power) ** 2
        basis = np.linalg.qr(power[:, [norm(power, axis=0).argmax()]], "complete")[0]
        found.append(rest @ basis[:, 0])
        rest = rest @ basis[:, 1:]
    return _cut(*_complete(a, np.transpose(found)), k)


@sound("svd", "float32")
def pivoted_qr_first(matrix, k):
    q, r, order = linalg.qr(np.float32(matrix), mode="economic", pivoting=True)
    u, s, vt = _thin(r, np.float32)
    return _cut(q @ u, s, vt[:, np.argsort(order)], k)


@sound("svd")
def polar_then_eigenvectors(matrix, k):
    a = np.array(matrix, float)
    return _cut(*_complete(a, np.linalg.eigh(linalg.polar(a)[1])[1]), k)


@sound("svd")
def full_width_random_sketch(matrix, k):
    a = np.array(matrix, float)
    sketch = np.random.default_rng(7).normal(size=(a.shape[1], min(a.shape) + 10))
    q = np.linalg.qr(a @ sketch)[0]
    u, s, vt = _thin(q.T @ a)
    return _cut(q @ u, s, vt, k)


@faulty("svd")
def vt_transposed_again(matrix, k):
    """Takes NumPy's third result for V, as in R, and transposes it."""
    u, s, vt = np.linalg.svd(np.array(matrix, float))
    return _cut(u, s, vt.T, k)


@faulty("svd")
def two_unrelated_eigenproblems(matrix, k):
    """Finds U and V from separate eigenproblems and never matches their signs."""
    a = np.array(matrix, float)
    (values, u), (_, v) = np.linalg.eigh(a @ a.T), np.linalg.eigh(a.T @ a)
    return _cut(u[:, ::-1], np.sqrt(abs(values[::-1])), v.T[::-1], k)


@faulty("svd")
def embedding_returned_as_u(matrix, k):
    """In float32, returns U times S, the result of fit_transform, as U."""
    u, s, vt = _thin(matrix, np.float32)
    return _cut(u * s, s, vt, k)


@faulty("svd")
def only_values_reversed(matrix, k):
    """Reverses the values of an ascending solver but not its vectors."""
    u, s, vt = _thin(matrix)
    return _cut(u[:, :k][:, ::-1], s, vt[:k][::-1], k)


@faulty("svd")
def ten_power_steps(matrix, k):
    """Stops power iteration after ten steps, too early when singular values are close."""
    a, rng, triplets = np.array(matrix, float), np.random.default_rng(0), []
    for _ in range(k):
        v = rng.normal(size=a.shape[1])
        for _ in range(10):
            u = a @ v / (norm(a @ v) or 1)
            s = norm(u @ a)
            v = u @ a / (s or 1)
        triplets.append((u, s, v))
        a = a - s * np.outer(u, v)
    u, s, vt = map(np.array, zip(*triplets, strict=True))
    return _cut(u.T, s, vt, k)


def _cross(source, target, dtype=float):
    return np.array(source, dtype).T @ np.array(target, dtype)


def _rotation(cross):
    u, _, vt = np.linalg.svd(cross)
    return (u @ vt).tolist()


@sound("procrustes")
def jacobi_on_cross_product(source, target):
    u, _, vt = _hestenes(_cross(source, target))
    return (u @ vt).tolist()


@sound("procrustes", "float32")
def outer_products_in_single(source, target):
    pairs = zip(np.float32(source), np.float32(target), strict=True)
    u, _, vt = _thin(sum(np.outer(y, x) for x, y in pairs), np.float32)
    return (vt.T @ u.T).tolist()


@sound("procrustes", 1e-6)
def scaled_newton_polar(source, target):
    x = _cross(source, target)
    # A slight nudge makes a singular product invertible.
    x = x / (norm(x) or 1) + 1e-13 * np.random.default_rng(1).normal(size=x.shape)
    for _ in range(40):
        inverse = np.linalg.inv(x).T
        gain = math.sqrt(norm(inverse) / norm(x))
        x = (gain * x + inverse / gain) / 2
    return x.tolist()


@sound("procrustes")
def reduced_by_qr(source, target):
    q, r = np.linalg.qr(np.array(source, float))
    return linalg.polar(r.T @ (q.T @ np.array(target, float)))[0].tolist()


@faulty("procrustes")
def rotation_for_column_vectors(source, target):
    """Forms the cross product the other way round, and so returns the transpose."""
    return _rotation(_cross(target, source))


@variant("procrustes")
def kabsch_determinant_fix(source, target):
    """Forces determinant +1, although a reflection may fit better."""
    u, _, vt = np.linalg.svd(_cross(source, target))
    u[:, -1] *= np.sign(np.linalg.det(u @ vt))
    return (u @ vt).tolist()


@faulty("procrustes")
def matlab_v_transposed(source, target):
    """In float32, copies U * V' from MATLAB although NumPy has already transposed V."""
    u, _, vt = np.linalg.svd(_cross(source, target, np.float32))
    return (u @ vt.T).tolist()


@faulty("procrustes")
def least_squares_then_orthogonalised(source, target):
    """Orthogonalises the least-squares map, which is not the constrained minimiser."""
    return _rotation(np.linalg.lstsq(np.array(source, float), np.array(target, float))[0])


@variant("procrustes")
def centred_as_in_shape_analysis(source, target):
    """Subtracts the column means first, although no translation is fitted."""
    return _rotation(_cross(source - np.mean(source, 0), target - np.mean(target, 0)))
