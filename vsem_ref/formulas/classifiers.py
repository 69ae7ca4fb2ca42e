"""The end of the stack: Naive Bayes on counts, and logistic regression on vectors."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from vsem_ref.formulas import checks
from vsem_ref.formulas.counts import Document
from vsem_ref.formulas.sgns import sigmoid, surprise
from vsem_ref.formulas.vectors import Matrix, Vector, add, dot, norm, product, transpose


def bayes_scorer(
    documents: Sequence[Document], labels: Sequence[str], k: float = 1
) -> Callable[[Document], dict[str, float]]:
    """Train Naive Bayes: a function from a document to ln P(c) + Σ ln P(w | c) for each class.

    P(w | c) = (n(w,c) + k) / (n(c) + k·|V|). Words outside the training vocabulary V are left out.
    """
    checks.texts("documents", documents)
    checks.tokens("labels", labels)
    if not 0 < len(documents) == len(labels):
        raise ValueError("need at least one document, and one label for each")
    k, sizes = checks.positive("k", k), Counter(labels)
    bags: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for document, label in zip(documents, labels):
        bags[label].update(document)
    vocabulary = set().union(*bags.values())
    totals = {c: bag.total() + k * len(vocabulary) for c, bag in bags.items()}

    def scores(query: Document) -> dict[str, float]:
        checks.tokens("query", query)
        known = [w for w in query if w in vocabulary]
        return {
            c: math.log(sizes[c] / len(labels))
            + math.fsum(math.log((bag[w] + k) / totals[c]) for w in known)
            for c, bag in bags.items()
        }

    return scores


def naive_bayes(
    documents: Sequence[Document], labels: Sequence[str], query: Document, k: float = 1
) -> dict[str, float]:
    """Each class's score for one document. The highest wins.

    >>> scores = naive_bayes([["fun"], ["dull"]], ["+", "-"], query=["fun"])
    >>> {label: round(math.exp(score), 3) for label, score in scores.items()}
    {'+': 0.333, '-': 0.167}
    """
    return bayes_scorer(documents, labels, k)(query)


def logistic(weights: Vector, features: Vector) -> float:
    """P(label = 1) = σ(θ·x + b). The last of the weights is b.

    >>> logistic([2, -6], [3])
    0.5
    """
    x = [*checks.vector("features", features), 1]
    return sigmoid(dot(checks.vector("weights", weights, len(x)), x))


def logistic_gradient(features: Matrix, labels: Sequence[int], weights: Vector) -> list[float]:
    """Σ (p − y)·(x, 1): the gradient of the summed cross-entropy, by θ and then by b.

    >>> logistic_gradient([[2], [4]], [1, 0], weights=[0, 0])
    [1.0, 0.0]
    """
    objective = _cross_entropy(features, labels)
    return objective(checks.vector("weights", weights, len(features[0]) + 1))[1]


def logistic_regression(
    features: Matrix, labels: Sequence[int], penalty: float = 1, tolerance: float = 1e-7
) -> list[float]:
    """The weights that minimise Σ cross-entropy + penalty · ‖θ‖²/2, by gradient descent.

    The penalty is scikit-learn's 1/C. Each step's length comes from how the last one changed the
    gradient (Barzilai and Borwein), and is halved while it would raise the loss too far.

    >>> weights = logistic_regression([[-1], [1]], [0, 1])
    >>> round(logistic(weights, [1]), 3)
    0.663
    """
    cross_entropy, penalty = _cross_entropy(features, labels), checks.positive("penalty", penalty)
    tolerance = checks.positive("tolerance", tolerance)
    if len(set(labels)) < 2:
        raise ValueError("labels must hold both 0 and 1")

    def objective(weights: Vector) -> tuple[float, list[float]]:
        (loss, gradient), theta = cross_entropy(weights), [*weights[:-1], 0]
        return loss + penalty * dot(theta, theta) / 2, add(gradient, theta, penalty)

    weights, rate = [0.0] * (len(features[0]) + 1), 1 / len(labels)
    loss, gradient = objective(weights)
    losses = [loss]
    for _ in range(20_000):
        if norm(gradient) <= tolerance * len(labels):
            return weights
        trial = add(weights, gradient, -rate)
        loss, new = objective(trial)
        if loss > max(losses[-20:]):
            rate /= 2
            continue
        change = add(gradient, new, -1)
        curvature = dot(gradient, change)
        rate *= curvature / dot(change, change) if curvature > 0 else 2
        weights, gradient = trial, new
        losses.append(loss)
    raise ArithmeticError("logistic regression did not converge: bring the features to one scale")


def _cross_entropy(
    features: Matrix, labels: Sequence[int]
) -> Callable[[Vector], tuple[float, list[float]]]:
    """A function from weights to the loss and its gradient: SGNS's, with fixed features."""
    rows = [[*x, 1] for x in checks.points("features", features)]
    signs = [1 if y else -1 for y in checks.labels("labels", labels, len(rows))]
    columns = transpose(rows)

    def at(weights: Vector) -> tuple[float, list[float]]:
        margins = [sign * score for sign, score in zip(signs, product(rows, weights))]
        errors = [-sign * sigmoid(-margin) for sign, margin in zip(signs, margins)]  # p − y
        return math.fsum(map(surprise, margins)), product(columns, errors)

    return at
