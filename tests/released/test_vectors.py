"""The files in vectors/ were written by `vsem embed --min-count 1` of release 0.1.0, from TEXTS.

Each must still open, whole. The expected values are worked here with NumPy.
"""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from vsem_ref import read_vectors
from vsem_ref.files import earlier
from vsem_ref.files.vectors.sparse import read_sparse

FILES = Path(__file__).with_name("vectors")
TEXTS = {  # The release wrote such names as they are, without quoting.
    '"cats.txt': "the cat sat by the café\nthe cat slept",
    "=dogs.txt": "the dog sat\nкот slept by the dog",
    '"both"': "a dog and a cat",
}
WORDS = sorted({word for text in TEXTS.values() for word in text.split()})


def tfidf():
    counts = np.array([[text.split().count(word) for text in TEXTS.values()] for word in WORDS])
    return np.log10(counts + 1) * np.log10(len(TEXTS) / (counts > 0).sum(1, keepdims=True))


def ppmi():
    """With --window 1 and --alpha 1."""
    counts = np.zeros((len(WORDS), len(WORDS)))
    for line in "\n".join(TEXTS.values()).split("\n"):
        for i, j in pairwise(map(WORDS.index, line.split())):
            counts[i, j] += 1
            counts[j, i] += 1
    return np.log2(np.maximum(counts * counts.sum() / np.outer(counts.sum(1), counts.sum(0)), 1))


@pytest.mark.parametrize(("name", "error"), [("lsa.vec", 1e-12), ("lsa.bin", 1e-7)])
def test_dense_vectors(name, error):
    """U·S at full rank keeps the dot products of the rows of tf-idf."""
    vectors = read_vectors(FILES / name)
    assert sorted(vectors) == WORDS
    rows = np.array([vectors[word] for word in WORDS])
    np.testing.assert_allclose(rows @ rows.T, tfidf() @ tfidf().T, rtol=0, atol=error)


@pytest.mark.parametrize(
    ("name", "contexts", "weights"), [("tfidf.tsv", TEXTS, tfidf), ("ppmi.tsv", WORDS, ppmi)]
)
def test_sparse_vectors(name, contexts, weights):
    assert read_sparse(str(FILES / name)) == {
        word: pytest.approx({c: x for c, x in zip(contexts, row) if x}, abs=1e-14)
        for word, row in zip(WORDS, weights())
    }


@pytest.mark.parametrize("name", ["lsa.vec", "lsa.bin", "tfidf.tsv", "ppmi.tsv"])
def test_each_is_known_as_an_earlier_output(name):
    assert earlier.is_vectors((FILES / name).read_bytes())
