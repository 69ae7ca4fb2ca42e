"""Subjects for `document_mean`, `naive_bayes` and `logistic_gradient`."""

import math
from collections import Counter

import numpy as np
from scipy import special

from . import faulty, sound, variant
from .arithmetic import dot, sigmoid


@sound("document_mean")
def stacked_rows(tokens, vectors):
    return np.array([vectors[token] for token in tokens if token in vectors], float).mean(axis=0)


@sound("document_mean")
def weighted_by_counts(tokens, vectors):
    counts = Counter(token for token in tokens if token in vectors)
    shares = [count / counts.total() for count in counts.values()]
    columns = zip(*(vectors[token] for token in counts), strict=True)
    return [dot(shares, column, math.fsum) for column in columns]


@variant("document_mean")
def unknown_tokens_in_divisor(tokens, vectors):
    """Divides by the number of all tokens, known or not."""
    return stacked_rows(tokens, vectors) * sum(token in vectors for token in tokens) / len(tokens)


@faulty("document_mean")
def repeats_once(tokens, vectors):
    """Counts a repeated token once."""
    return stacked_rows(dict.fromkeys(tokens), vectors)


def _bayes(documents, labels, query, k, own_vocabulary=False, keep_unknown=False):
    vocabulary = {word for document in documents for word in document}
    bags = {label: Counter() for label in labels}
    for document, label in zip(documents, labels, strict=True):
        bags[label].update(document)
    scores = {}
    for label, bag in bags.items():
        divisor = bag.total() + k * len(bag if own_vocabulary else vocabulary)
        scores[label] = math.log(labels.count(label) / len(labels))
        for word in query:
            if keep_unknown or word in vocabulary:
                scores[label] += math.log((bag[word] + k) / divisor)
    return scores


@sound("naive_bayes")
def token_by_token(documents, labels, query, k):
    return _bayes(documents, labels, query, k)


@sound("naive_bayes")
def count_matrices(documents, labels, query, k):
    words, classes = sorted(set().union(*documents)), sorted(set(labels))
    members = np.array([[label == name for label in labels] for name in classes], float)
    counts = np.array([[text.count(word) for word in words] for text in [*documents, query]], float)
    smoothed = members @ counts[:-1] + k
    logs = np.log(smoothed) - np.log(smoothed.sum(axis=1, keepdims=True))
    return dict(zip(classes, np.log(members.mean(axis=1)) + logs @ counts[-1], strict=True))


@faulty("naive_bayes")
def vocabulary_per_class(documents, labels, query, k):
    """Smooths with the size of each class's own vocabulary."""
    return _bayes(documents, labels, query, k, own_vocabulary=True)


@variant("naive_bayes")
def unknown_words_scored(documents, labels, query, k):
    """Scores words outside the vocabulary as if they were in it with a count of 0."""
    return _bayes(documents, labels, query, k, keep_unknown=True)


def _gradient(features, labels, weights, probability):
    rows = np.array([[*row, 1] for row in features], float).reshape(-1, len(weights))
    return (probability(rows @ np.array(weights, float)) - labels) @ rows


@sound("logistic_gradient")
def design_matrix(features, labels, weights):
    return _gradient(features, labels, weights, special.expit)


@sound("logistic_gradient")
def row_by_row(features, labels, weights):
    total = [0.0] * len(weights)
    for row, label in zip(features, labels, strict=True):
        score = weights[-1] + dot(row, weights[:-1])
        error = -sigmoid(-score) if label else sigmoid(score)
        total = [old + error * x for old, x in zip(total, [*row, 1], strict=True)]
    return total


@faulty("logistic_gradient")
def exponential_overflows(features, labels, weights):
    """Computes the sigmoid as exp(x) / (1 + exp(x)), which is NaN beyond 709."""
    return _gradient(features, labels, weights, lambda x: np.exp(x) / (1 + np.exp(x)))


@faulty("logistic_gradient")
def bias_left_out_of_score(features, labels, weights):
    """Leaves the bias out of the score."""
    return design_matrix(features, labels, [*weights[:-1], 0])
