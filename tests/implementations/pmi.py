"""Subjects for `pmi`, `ppmi`, `add_k_ppmi` and `shifted_ppmi`."""

import math
from decimal import Decimal

import numpy as np
from scipy import sparse, special

from . import faulty, sound, variant
from .arithmetic import kahan_sum


def _ratio(counts, alpha, dtype=float, rows=None, columns=None, total=None):
    """P(w,c) / (P(w) P_alpha(c)); NaN in an empty row or column."""
    table = np.array(counts, dtype)
    rows = table.sum(axis=1) if rows is None else rows
    columns = table.sum(axis=0) if columns is None else columns
    joint = table / (table.sum() if total is None else total)
    weights = (columns / columns.max()) ** dtype(alpha)
    return joint / (rows / rows.sum())[:, None] / (weights / weights.sum())


def _positive(matrix):
    matrix = np.asarray(matrix)
    return np.where(matrix > 0, matrix, 0)


def _cellwise(counts, value):
    return [
        [value(n, i, j) if n else -math.inf for j, n in enumerate(row)]
        for i, row in enumerate(counts)
    ]


def _margins(counts):
    return [sum(row) for row in counts], [sum(column) for column in zip(*counts, strict=True)]


@sound("pmi")
def probabilities(counts, alpha):
    return np.log2(_ratio(counts, alpha))


@sound("pmi")
def log_differences(counts, alpha):
    rows, columns = _margins(counts)
    scale = kahan_sum(n**alpha for n in columns)

    def value(n, i, j):
        nats = math.log(n) - math.log(rows[i]) - alpha * math.log(columns[j]) + math.log(scale)
        return nats / math.log(2)

    return _cellwise(counts, value)


@sound("pmi")
def long_decimals(counts, alpha):
    rows, columns = _margins(counts)
    weights = [Decimal(n) ** Decimal(alpha) for n in columns]
    scale = sum(weights)
    return _cellwise(
        counts, lambda n, i, j: math.log2(Decimal(n) * scale / (Decimal(rows[i]) * weights[j]))
    )


@sound("pmi")
def log_softmax_with_zero_where_undefined(counts, alpha):
    table = np.array(counts, float)
    rows, columns = table.sum(axis=1, keepdims=True), table.sum(axis=0, keepdims=True)
    nats = np.log(table / rows) - special.log_softmax(alpha * np.log(columns))
    return np.where(rows * columns > 0, nats / np.log(2), 0)


@sound("pmi", precision="float32")
def single_precision(counts, alpha):
    return np.log2(_ratio(counts, alpha, np.float32))


@sound("ppmi")
def clipped_probabilities(counts, alpha):
    return _positive(probabilities(counts, alpha))


@sound("ppmi")
def clipped_log_differences(counts, alpha):
    return [[max(0.0, cell) for cell in row] for row in log_differences(counts, alpha)]


@sound("ppmi")
def sparse_cells(counts, alpha):
    table = sparse.coo_matrix(np.array(counts, float))
    rows, weights = np.ravel(table.sum(axis=1)), np.ravel(table.sum(axis=0)) ** alpha
    ratio = table.data * weights.sum() * (1 / rows[table.row]) * (1 / weights[table.col])
    table.data = np.log2(np.maximum(ratio, 1))
    return table.toarray()


@sound("ppmi", precision="float32")
def clipped_single_precision(counts, alpha):
    return _positive(single_precision(counts, alpha))


@variant("pmi")
def natural_log(counts, alpha):
    """Natural logarithms."""
    return np.log(_ratio(counts, alpha))


@variant("ppmi")
def hyperwords(counts, alpha):
    """Natural logarithms."""
    return _positive(natural_log(counts, alpha))


@variant("ppmi")
def base_ten(counts, alpha):
    """Logarithms to base 10."""
    return _positive(np.log10(_ratio(counts, alpha)))


@faulty("pmi")
def smoothing_not_rescaled(counts, alpha):
    """Raises P(c) to alpha without making the powers sum to 1."""
    table = np.array(counts, float)
    contexts = (table.sum(axis=0) / table.sum()) ** alpha
    return np.log2(table / table.sum(axis=1, keepdims=True) / contexts)


@faulty("pmi")
def marginals_count_presence(counts, alpha):
    """Keeps the joint counts, but each cell adds at most 1 to the marginals and the total."""
    seen = (np.array(counts) > 0).astype(float)
    rows, columns = seen.sum(axis=1), seen.sum(axis=0)
    return np.log2(_ratio(counts, alpha, rows=rows, columns=columns, total=seen.sum()))


@faulty("pmi")
def joint_over_half_the_total(counts, alpha):
    """Divides the joint count by half the total, as if each pair were stored twice."""
    return np.log2(_ratio(counts, alpha, total=np.sum(counts) / 2))


@faulty("pmi")
def words_smoothed(counts, alpha):
    """Applies alpha to the words instead of the contexts."""
    return probabilities(np.transpose(counts), alpha).T


@variant("pmi")
def unseen_pairs_are_zero(counts, alpha):
    """A zero count gives 0, also where its row and column have counts."""
    return np.where(np.array(counts) > 0, probabilities(counts, alpha), 0)


@faulty("pmi")
def int32_total(counts, alpha):
    """The total under the joint count wraps at 32 bits."""
    total = np.array(counts, np.int32).sum(dtype=np.int32)
    return np.log2(_ratio(counts, alpha, total=total))


@variant("pmi")
def square_table_wrong_axis(counts, alpha):
    """Takes a square table for symmetric, and uses its row sums for the contexts too."""
    table = np.array(counts, float)
    columns = table.sum(axis=1 if len(table) == len(table.T) else 0)
    return np.log2(_ratio(counts, alpha, columns=columns))


@faulty("ppmi")
def alpha_ignored(counts, alpha):
    """Always uses alpha = 1."""
    return clipped_probabilities(counts, 1)


@faulty("ppmi")
def nan_in_empty_rows(counts, alpha):
    """Clips with a maximum that passes on the NaN of an empty row or column."""
    return np.maximum(probabilities(counts, alpha), 0)


@faulty("ppmi")
def absolute_value(counts, alpha):
    """Takes the absolute value of a negative PMI instead of 0."""
    return np.where(np.array(counts) > 0, np.abs(probabilities(counts, alpha)), 0)


@faulty("ppmi")
def int64_products(counts, alpha):
    """At alpha = 1, multiplies the counts as 64-bit integers, which wrap."""
    if alpha != 1:
        return clipped_probabilities(counts, alpha)
    table = np.array(counts, np.int64)
    return _positive(np.log2(table * table.sum() / np.outer(table.sum(axis=1), table.sum(axis=0))))


@faulty("ppmi")
def integer_result(counts, alpha):
    """Writes the result into an integer array, which cuts off the fractions."""
    return clipped_probabilities(counts, alpha).astype(int)


@faulty("ppmi")
def overwritten_while_summing(counts, alpha):
    """Overwrites the table row by row, and takes the column sums from what is there."""
    table = np.array(counts, float)
    for i in range(len(table)):
        table[i] = clipped_probabilities(table, alpha)[i]
    return table


@faulty("ppmi")
def natural_log_power_of_sum(counts, alpha):
    """Natural logarithms, and divides n(c)^alpha by the total to the power alpha."""
    return _positive(smoothing_not_rescaled(counts, alpha) * math.log(2))


@faulty("ppmi")
def small_values_pruned(counts, alpha):
    """Sets values below 0.01 to 0."""
    values = probabilities(counts, alpha)
    return np.where(values >= 0.01, values, 0)


@sound("add_k_ppmi")
def add_then_divide(counts, k):
    return clipped_probabilities(np.array(counts, float) + k, 1)


@sound("add_k_ppmi")
def adjusted_marginals(counts, k):
    rows, columns = _margins(counts)
    height, width = len(rows), len(columns)
    total = sum(rows) + k * height * width

    def value(n, i, j):
        return math.log2((n + k) * total / ((rows[i] + k * width) * (columns[j] + k * height)))

    return [[max(0.0, value(n, i, j)) for j, n in enumerate(row)] for i, row in enumerate(counts)]


@faulty("add_k_ppmi")
def zeros_not_smoothed(counts, k):
    """Adds k only to the cells that have a count."""
    return clipped_probabilities([[n + k if n else 0 for n in row] for row in counts], 1)


@faulty("add_k_ppmi")
def stale_total(counts, k):
    """Divides the joint count by the total from before k was added."""
    return _positive(np.log2(_ratio(np.array(counts, float) + k, 1, total=np.sum(counts))))


@sound("shifted_ppmi")
def divide_the_ratio(counts, negatives, alpha):
    return _positive(np.log(_ratio(counts, alpha) / negatives))


@sound("shifted_ppmi")
def subtract_the_log(counts, negatives, alpha):
    return [
        [max(0.0, bits * math.log(2) - math.log(negatives)) for bits in row]
        for row in log_differences(counts, alpha)
    ]


@faulty("shifted_ppmi")
def clipped_before_shift(counts, negatives, alpha):
    """Clips first and shifts afterwards, so negative values remain."""
    values = hyperwords(counts, alpha)
    return np.where(values > 0, values - math.log(negatives), 0)


@faulty("shifted_ppmi")
def shift_in_other_base(counts, negatives, alpha):
    """Subtracts log2(negatives) from a PMI in natural logarithms."""
    return _positive(natural_log(counts, alpha) - math.log2(negatives))
