"""Training a classifier on labelled text, and testing it on the rows that it has not seen."""

import math
from collections import Counter
from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from vsem_ref.files.labelled import Labelled
from vsem_ref.files.notices import notice
from vsem_ref.formulas.classifiers import bayes_scorer, logistic, logistic_regression
from vsem_ref.formulas.counts import Document
from vsem_ref.formulas.documents import document_mean
from vsem_ref.formulas.vectors import Embedding
from vsem_ref.workflows.data.corpus import tokeniser
from vsem_ref.workflows.data.effort import Watcher

HELD_OUT = 5  # Every fifth row is a test row. Rows without a label are counted too.
MOST_LABELS = 1000  # Each has a model of its own, which scores every test row.


class Model(NamedTuple):
    probabilities: Callable[[Document], dict[str, float]]
    vocabulary: Container[str]

    def predict(self, document: Document) -> tuple[str, float]:
        """The likeliest label, the first in the alphabet among equals, and its probability."""
        chances = self.probabilities(document)
        label = max(sorted(chances), key=chances.__getitem__)
        return label, chances[label]


class Prediction(NamedTuple):
    label: str
    probability: float
    known_words: int
    text: str


class Trial(NamedTuple):
    trained_on: int
    tested_on: int
    correct: int
    accuracy: float
    commonest_label_accuracy: float
    label_column: str
    text_column: str
    predictions: list[Prediction]


def classify(
    data: Labelled,
    texts: Sequence[str],
    pattern: str | None,
    vectors: Embedding | None,
    watch: Watcher,
) -> Trial:
    """Naive Bayes, or with vectors logistic regression. It also labels some further texts."""
    tokenise = tokeniser((text for _, text in data.examples), pattern)
    train: list[tuple[Document, str]] = []
    test: list[tuple[Document, str]] = []
    for number, (label, text) in enumerate(data.examples, 1):
        if label is not None:
            (train if number % HELD_OUT else test).append((tokenise(text), label))
    if data.missing:
        notice(f"{data.missing} row(s) have no label or no text, and are left out")
    documents, labels = [document for document, _ in train], [label for _, label in train]
    if not test or not 2 <= len(set(labels)) <= MOST_LABELS:
        raise ValueError(
            f"it takes at least {HELD_OUT} rows and 2 to {MOST_LABELS} labels to train on,"
            f" but {data.label_column} has {len(train) + len(test)} and {len(set(labels))}"
        )
    if not any(vectors is None or word in vectors for document in documents for word in document):
        raise ValueError(f"the texts in {data.text_column} have no word to learn from")

    if vectors is None:
        model = _naive_bayes(documents, labels)
    else:
        model = _regression(documents, labels, vectors, watch)
    correct = sum(model.predict(document)[0] == label for document, label in test)
    commonest, _ = Counter(labels).most_common(1)[0]
    return Trial(
        trained_on=len(train),
        tested_on=len(test),
        correct=correct,
        accuracy=correct / len(test),
        commonest_label_accuracy=sum(label == commonest for _, label in test) / len(test),
        label_column=data.label_column,
        text_column=data.text_column,
        predictions=[_prediction(model, text, tokenise(text)) for text in texts],
    )


def _prediction(model: Model, text: str, document: Document) -> Prediction:
    known = sum(word in model.vocabulary for word in document)
    if not known:
        notice(f"no word of {text[:40]!r} is known, so its label says nothing about it")
    return Prediction(*model.predict(document), known, text)


def _naive_bayes(documents: Sequence[Document], labels: Sequence[str]) -> Model:
    log_scores = bayes_scorer(documents, labels)

    def probabilities(document: Document) -> dict[str, float]:
        scores = log_scores(document)
        best = max(scores.values())  # Without it, a long text's scores would all round to 0.
        return _shares({label: math.exp(score - best) for label, score in scores.items()})

    return Model(probabilities, set[str]().union(*documents))


def _regression(
    documents: Sequence[Document], labels: Sequence[str], vectors: Embedding, watch: Watcher
) -> Model:
    """One regression for each label against the rest, on the mean of a text's word vectors."""
    features, names = [document_mean(d, vectors) for d in documents], sorted(set(labels))
    weights: dict[str, list[float]] = {}
    for name in names:
        if len(names) == 2 and weights:  # The second of two is the first, turned round.
            weights[name] = [-x for x in weights[names[0]]]
        else:
            truth = [int(label == name) for label in labels]
            weights[name] = logistic_regression(features, truth, tolerance=1e-5)
        watch(len(weights) / len(names))

    def probabilities(document: Document) -> dict[str, float]:
        mean = document_mean(document, vectors)
        return _shares({name: logistic(weights[name], mean) for name in names})

    return Model(probabilities, vectors)


def _shares(weights: dict[str, float]) -> dict[str, float]:
    total = math.fsum(weights.values())
    return {label: weight / total for label, weight in weights.items()}
