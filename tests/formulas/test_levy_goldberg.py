"""The matrix that SGNS factorises."""

from collections import Counter
from itertools import chain

from hypothesis import given
from hypothesis import strategies as st

from tests.formulas import exact
from tests.formulas.support import alphas, close, corpora, refusals
from tests.tools.experiments.levy_goldberg import gap, markov_corpus
from vsem_ref import cooccurrence, sgns_train
from vsem_ref.formulas.levy_goldberg import sgns_optimum


@given(corpora.filter(any), st.integers(1, 3), st.integers(1, 15), alphas)
def test_the_expected_gradient_vanishes_there(corpus, window, k, alpha):
    tokens, table = Counter(chain(*corpus)), cooccurrence(corpus, window)
    noise = dict(zip(tokens, exact.noise_distribution(tokens.values(), alpha)))
    pulls = {
        w: {c: n * exact.sigmoid(-x) for c, n in table[w].items() for x in [row[c]]}
        for w, row in sgns_optimum(corpus, window, k, alpha).items()
    }
    pushes = {
        w: {c: k * sum(table[w].values()) * noise[c] * exact.sigmoid(x) for c, x in row.items()}
        for w, row in sgns_optimum(corpus, window, k, alpha).items()
    }
    assert close(pulls, pushes) and pulls.keys() == table.keys()


def test_the_trainer_converges_to_it():
    corpus = markov_corpus(60)
    model = sgns_train(corpus, dimension=6, window=1, negatives=3, epochs=60)
    table = cooccurrence(corpus, 1)
    assert gap(model, sgns_optimum(corpus, 1, 3), table) < 0.06
    assert gap(model, sgns_optimum(corpus, 1, 3, alpha=1), table) > 0.12


test_refusals = refusals(
    ("negatives must be", sgns_optimum, [["a", "b"]], 1, 0),
    ("window must be", sgns_optimum, [["a", "b"]], 0, 1),
)
