"""The end of the stack: Naive Bayes on counts, and logistic regression on vectors."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Sequence

from vsem_ref.formulas import checks
from vsem_ref.formulas.counts import Document
from vsem_ref.formulas.sgns import sigmoid, surprise
from vsem_ref.formulas.vectors import Matrix, Vector, add, dot, norm, product, subtract, transpose

Objective = Callable[[Vector], tuple[float, list[float]]]  # weights ↦ the loss and its gradient

MOST_STEPS = 20_000  # Features of one scale need far fewer, so more would only delay the error.
# Barzilai and Borwein's steps are quick because some go uphill. One is turned down only if it ends
# above all of this many recent losses.
RECENT = 20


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
    k = checks.positive("k", k)
    prior = {c: size / len(labels) for c, size in Counter(labels).items()}
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for document, c in zip(documents, labels):
        counts[c].update(document)
    totals = {c: bag.total() for c, bag in counts.items()}
    vocabulary = set().union(*counts.values())

    def likelihood(w: str, c: str) -> float:
        return (counts[c][w] + k) / (totals[c] + k * len(vocabulary))

    def scores(query: Document) -> dict[str, float]:
        checks.tokens("query", query)
        known = [w for w in query if w in vocabulary]
        return {
            c: math.log(prior[c]) + math.fsum(math.log(likelihood(w, c)) for w in known)
            for c in prior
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
    cross_entropy = _cross_entropy(features, labels)
    _, gradient = cross_entropy(checks.vector("weights", weights, len(features[0]) + 1))
    return gradient


def logistic_regression(
    features: Matrix, labels: Sequence[int], penalty: float = 1, tolerance: float = 1e-7
) -> list[float]:
    """The weights that minimise Σ cross-entropy + penalty · ‖θ‖²/2, by gradient descent.

    The penalty is scikit-learn's 1/C.

    >>> weights = logistic_regression([[-1], [1]], [0, 1])
    >>> round(logistic(weights, [1]), 3)
    0.663
    """
    cross_entropy, penalty = _cross_entropy(features, labels), checks.positive("penalty", penalty)
    tolerance = checks.positive("tolerance", tolerance)
    if len(set(labels)) < 2:
        raise ValueError("labels must hold both 0 and 1")

    def objective(weights: Vector) -> tuple[float, list[float]]:
        loss, gradient = cross_entropy(weights)
        theta = [*weights[:-1], 0]  # The penalty spares b.
        return loss + penalty * dot(theta, theta) / 2, add(gradient, theta, times=penalty)

    start = [0.0] * (len(features[0]) + 1)
    return _descend(objective, start, rate=1 / len(labels), flat=tolerance * len(labels))


def _cross_entropy(features: Matrix, labels: Sequence[int]) -> Objective:
    """−Σ ln P(the right label), and its gradient Σ (p − y)·x: SGNS's loss, with x held still."""
    rows = [[*x, 1] for x in checks.points("features", features)]
    truth = checks.labels("labels", labels, len(rows))
    columns = transpose(rows)

    def at(weights: Vector) -> tuple[float, list[float]]:
        scored = list(zip(product(rows, weights), truth))
        loss = math.fsum(surprise(z) if y else surprise(-z) for z, y in scored)
        # σ(z) − 1 is −σ(−z), which keeps its digits when σ(z) is nearly 1.
        errors = [-sigmoid(-z) if y else sigmoid(z) for z, y in scored]
        return loss, product(columns, errors)

    return at


def _descend(objective: Objective, weights: list[float], rate: float, flat: float) -> list[float]:
    """Step against the gradient, until it is no longer than `flat`.

    Each rate comes from how the last step changed the gradient (Barzilai and Borwein).
    """
    loss, gradient = objective(weights)
    losses = deque([loss], maxlen=RECENT)
    for _ in range(MOST_STEPS):
        if norm(gradient) <= flat:
            return weights
        trial = add(weights, gradient, times=-rate)
        loss, new_gradient = objective(trial)
        if loss > max(losses):
            rate /= 2
            continue
        change = subtract(gradient, new_gradient)
        curvature = dot(gradient, change)
        rate *= curvature / dot(change, change) if curvature > 0 else 2
        weights, gradient = trial, new_gradient
        losses.append(loss)
    raise ArithmeticError("logistic regression did not converge: bring the features to one scale")
