"""PMI, PPMI and the noise distribution."""

import math
from decimal import Decimal

import numpy as np
from scipy import sparse, special

from tests.implementations import faulty, sound, variant


def _noise(counts, alpha, dtype=float):
    powers = (np.array(counts, dtype) / dtype(max(counts))) ** dtype(alpha)
    return powers / powers.sum()


def _ratio(counts, alpha, dtype=float, context=_noise):
    table = np.array(counts, dtype)
    ratio = table / table.sum(1, keepdims=True) / context(table.sum(0), alpha, dtype)
    return np.where(table > 0, ratio, 0)


def _positive(values):
    return np.fmax(values, 0).tolist()


def _old_total(columns, alpha, dtype):
    return columns**alpha / columns.sum() ** alpha


@sound("pmi")
def difference_of_surprisals(counts, alpha):
    table = np.array(counts, float)
    given = special.log_softmax(np.log(table), axis=1)
    prior = special.log_softmax(alpha * np.log(table.sum(0)))
    return np.where(table > 0, (given - prior) / math.log(2), -np.inf).tolist()


@sound("pmi")
def decimal_cells(counts, alpha):
    powers = [Decimal(sum(c)) ** Decimal(alpha) for c in zip(*counts, strict=True)]

    def cell(n, row, power):
        return float(
            (Decimal(n) * sum(powers) / (Decimal(sum(row)) * power)).ln() / Decimal(2).ln()
        )

    return [[cell(n, r, powers[j]) if n else -math.inf for j, n in enumerate(r)] for r in counts]


@sound("pmi", "float32")
def observed_over_expected(counts, alpha):
    table = np.float32(counts)
    expected = np.outer(table.sum(1), _noise(table.sum(0), alpha, np.float32))
    return np.where(table > 0, np.log2(table / expected), -np.inf).tolist()


@variant("pmi")
def hartleys_in_single(counts, alpha):
    return np.log10(_ratio(counts, alpha, np.float32)).tolist()


@faulty("pmi")
def total_forgotten(counts, alpha):
    """Uses counts for probabilities and forgets to multiply by the total."""
    return np.log2(_ratio(counts, alpha, context=lambda c, a, _: c**a)).tolist()


@faulty("pmi")
def power_of_probability(counts, alpha):
    """Raises P(c) to alpha without normalising again."""
    return np.log2(_ratio(counts, alpha, context=_old_total)).tolist()


@faulty("pmi")
def denominator_without_brackets(counts, alpha):
    """In natural logarithms, writes P(w,c) / P(w) * P(c), which multiplies by P(c)."""
    return np.log(_ratio(counts, alpha, context=lambda *args: 1 / _noise(*args))).tolist()


@faulty("pmi")
def row_sums_along_columns(counts, alpha):
    """Omits keepdims, so the row sums broadcast along the wrong axis or do not fit."""
    table = np.array(counts, float)
    return np.log2(table / table.sum(1) / _noise(table.sum(0), alpha)).tolist()


@faulty("pmi")
def product_wraps_in_int64(counts, alpha):
    """Multiplies integer marginals in 64 bits when alpha is 1, which overflows on large tables."""
    table = np.array(counts)
    columns = table.sum(0) if alpha == 1 else table.sum(0) ** float(alpha)
    ratio = table * columns.sum() / np.outer(table.sum(1), columns)
    return np.where(table > 0, np.log2(ratio), -np.inf).tolist()


@faulty("pmi")
def words_smoothed(counts, alpha):
    """Applies alpha to the word marginal instead of the context marginal."""
    return np.log2(_ratio(np.transpose(counts), alpha).T).tolist()


@sound("ppmi")
def sparse_rescaling(counts, alpha):
    table = sparse.csr_array(np.array(counts, float))
    rows, columns = table.sum(1), table.sum(0) ** alpha
    table = sparse.diags_array(1 / rows) @ table @ sparse.diags_array(columns.sum() / columns)
    table.data = np.log2(np.maximum(table.data, 1))
    return table.toarray().tolist()


@sound("ppmi")
def marginals_afresh_for_each_cell(counts, alpha):
    def cell(row, j):
        columns = [sum(c) for c in zip(*counts, strict=True)]
        inverse = sum((c / columns[j]) ** alpha for c in columns)
        x = math.log(inverse * row[j] / sum(row), 2)
        return (x + abs(x)) / 2

    return [[cell(row, j) if n else 0 for j, n in enumerate(row)] for row in counts]


@sound("ppmi", "float32")
def four_single_logarithms(counts, alpha):
    table, alpha = np.float32(counts), np.float32(alpha)
    columns = alpha * np.log2(table.sum(0))
    total = np.logaddexp2.reduce(columns)
    return _positive(np.log2(table) + total - np.log2(table.sum(1))[:, None] - columns)


@variant("ppmi")
def nats_in_single(counts, alpha):
    return _positive(np.log(_ratio(counts, alpha, np.float32)))


@faulty("ppmi")
def alpha_ignored(counts, alpha):
    """Accepts alpha but never uses it."""
    return _positive(np.log2(_ratio(counts, 1)))


@faulty("ppmi")
def nan_survives_maximum(counts, alpha):
    """Relies on maximum to clean up, so an empty row or column stays NaN."""
    table = np.array(counts, float)
    return np.maximum(
        np.log2(table / np.outer(table.sum(1), _noise(table.sum(0), alpha))), 0
    ).tolist()


@faulty("ppmi")
def result_in_integer_array(counts, alpha):
    """Stores the result in zeros_like(counts), which truncates it to integers."""
    result = np.zeros_like(counts)
    result[:] = _positive(np.log2(_ratio(counts, alpha)))
    return result.tolist()


@faulty("ppmi")
def smoothed_over_plain_total(counts, alpha):
    """In natural logarithms, divides the smoothed column sums by the unsmoothed total."""
    return _positive(np.log(_ratio(counts, alpha, context=lambda c, a, _: c**a / c.sum())))


@faulty("ppmi")
def cells_powered_before_summing(counts, alpha):
    """Raises each cell to alpha before summing the columns, instead of the column sums."""
    columns = (np.array(counts, float) ** alpha).sum(0)
    return _positive(np.log2(_ratio(counts, alpha, context=lambda *_: columns / columns.sum())))


@faulty("ppmi")
def overwritten_while_summing(counts, alpha):
    """Writes each row of results into the table from which later marginals are read."""
    table = np.array(counts, float)
    for i in range(len(table)):
        table[i] = _positive(np.log2(_ratio(table, alpha)[i]))
    return table.tolist()


@sound("noise_distribution")
def reciprocal_of_ratios(counts, alpha):
    return [1 / sum((m / n) ** alpha for m in counts) if n else 0.0 for n in counts]


@sound("noise_distribution", "float32")
def tempered_softmax(counts, alpha):
    return special.softmax(np.float32(alpha) * np.log(np.float32(counts))).tolist()


@sound("noise_distribution")
def probabilities_over_p_norm(counts, alpha):
    p = np.array(counts, float) / sum(counts)
    return ((p / np.linalg.norm(p, alpha)) ** alpha).tolist()


@faulty("noise_distribution")
def total_powered(counts, alpha):
    """Divides by the power of the sum instead of the sum of the powers."""
    return _old_total(np.array(counts, float), alpha, float).tolist()


@faulty("noise_distribution")
def three_quarters_hard_coded(counts, alpha):
    """In float32, uses 0.75 whatever alpha is."""
    return _noise(counts, 0.75, np.float32).tolist()


@faulty("noise_distribution")
def total_kept_in_a_long(counts, alpha):
    """Accumulates the powers in an integer, which drops each fraction."""
    total = sum(int(n**alpha) for n in counts)
    return [n**alpha / total for n in counts]


@faulty("noise_distribution")
def zeros_raised_to_one(counts, alpha):
    """Raises zero counts to 1 to avoid log(0), so unseen words get mass."""
    return special.softmax(alpha * np.log(np.maximum(counts, 1))).tolist()
