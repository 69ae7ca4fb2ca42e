"""Logistic regression on document vectors beside scikit-learn's, and vectors from pieces."""

from random import Random
from statistics import fmean

from sklearn.linear_model import LogisticRegression

from tests.tools.experiments.corpora import glove, reviews
from vsem_ref import bpe_merges, cosine, document_mean
from vsem_ref.formulas.classifiers import logistic, logistic_regression
from vsem_ref.formulas.counts import term_counts
from vsem_ref.formulas.documents import document_sum, document_tfidf
from vsem_ref.formulas.subwords import piece_vectors, unknown_vector
from vsem_ref.formulas.tfidf import idf_table


def classify():
    (documents, labels), (queries, answers) = (zip(*part) for part in reviews())
    idfs = idf_table(term_counts(documents))
    for name, embed in {
        "mean": lambda tokens: document_mean(tokens, glove()),
        "sum": lambda tokens: document_sum(tokens, glove()),
        "tf-idf": lambda tokens: document_tfidf(tokens, glove(), idfs),
    }.items():
        features, unseen = list(map(embed, documents)), list(map(embed, queries))
        weights = logistic_regression(features, labels)
        ours = [logistic(weights, x) > 0.5 for x in unseen]
        peer = LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(features, labels)
        gap = max(abs(a - b) for a, b in zip(weights, [*peer.coef_[0], *peer.intercept_]))
        print(f"{name}: accuracy {fmean(a == b for a, b in zip(ours, answers)):.4f};", end=" ")
        print(f"weights within {gap:.1e} of scikit-learn's;", end=" ")
        print(f"{sum(peer.predict(unseen) != ours)} of {len(ours)} labels differ", flush=True)


def guess_held_out_words():
    words = [word for word in glove() if word.isalpha()]
    held_out = Random(0).sample(words, 500)
    known = {word: glove()[word] for word in sorted(set(words) - set(held_out))}
    merges = bpe_merges(dict.fromkeys(known, 1), limit=2000)
    pieces = piece_vectors(known, merges)
    guesses = [unknown_vector(word, merges, pieces) for word in held_out]
    for name, shift in ("its own", 0), ("another word's", 1):
        cosines = [cosine(guess, glove()[held_out[i - shift]]) for i, guess in enumerate(guesses)]
        print(f"mean cosine of a guess with {name} vector: {fmean(cosines):.3f}")


if __name__ == "__main__":
    classify()
    guess_held_out_words()
