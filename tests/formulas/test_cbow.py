"""CBOW's step, with the true gradient of the mean."""

from hypothesis import given
from hypothesis import strategies as st

from tests.formulas import exact
from tests.formulas.support import close, refusals, rows, slopes
from vsem_ref import sgns_loss, sgns_step
from vsem_ref.formulas.cbow import cbow_step

row_numbers = st.lists(st.integers(0, 2), min_size=1, max_size=4)


@given(rows(3, 3), rows(3, 3), row_numbers, row_numbers)
def test_a_step_follows_the_gradient(inputs, outputs, context, samples):
    def objective(weights):
        return sgns_loss(
            weights[0][context].mean(0), weights[1][samples[0]], weights[1][samples[1:]]
        )

    args = inputs, outputs, context, samples[0], samples[1:], 0.5
    assert close(cbow_step(*args), exact.cbow_step(*args), 1e-13)
    assert close(
        cbow_step(*args), [inputs, outputs] - 0.5 * slopes(objective, [inputs, outputs]), 1e-6
    )


@given(rows(3, 3), rows(3, 3), st.integers(1, 3), row_numbers)
def test_a_context_of_one_word_is_sgns(inputs, outputs, times, negatives):
    expected = sgns_step(inputs, outputs, 1, 0, negatives, 0.1)
    assert close(cbow_step(inputs, outputs, [1] * times, 0, negatives, 0.1), expected)


test_refusals = refusals(
    ("context is empty", cbow_step, [[1]], [[1]], [], 0, [], 1),
    ("context[0] must be", cbow_step, [[1]], [[1], [1]], [1], 0, [], 1),
    ("rate must be", cbow_step, [[1]], [[1]], [0], 0, [], -1),
)
