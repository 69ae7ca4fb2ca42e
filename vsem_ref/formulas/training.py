"""word2vec's training loop: the SGNS or CBOW step, repeated over a corpus."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

from vsem_ref.formulas import checks
from vsem_ref.formulas.cbow import cbow_update
from vsem_ref.formulas.counts import Document, context
from vsem_ref.formulas.orthogonal import random_vector
from vsem_ref.formulas.sgns import Weights, loss, noise_sampler, sgns_update
from vsem_ref.formulas.vectors import Vector, scale

Watcher = Callable[[float, float], None]  # is told the share of the work done, and a step's loss


class Model(NamedTuple):
    inputs: dict[str, list[float]]  # the word vectors that people keep
    outputs: dict[str, list[float]]


def keep_probability(counts: Vector, threshold: float = 1e-3) -> list[float]:
    """Subsampling: a token of relative frequency f stays with chance min(1, √(t/f) + t/f).

    >>> [round(p, 3) for p in keep_probability([4, 1, 5], threshold=0.1)]
    [0.75, 1.0, 0.647]
    """
    counts, threshold = checks.counts("counts", counts), checks.positive("threshold", threshold)
    total = math.fsum(counts)
    ratios = [threshold * total / count if count else 1 for count in counts]
    return [min(1.0, math.sqrt(ratio) + ratio) for ratio in ratios]


def decayed(rate: float, done: float) -> float:
    """The rate falls in a straight line, to a ten-thousandth of itself.

    >>> decayed(0.1, done=0.5)
    0.05
    """
    return rate * max(1e-4, 1 - done)


def sgns_train(
    sentences: Sequence[Document],
    dimension: int = 50,
    window: int = 2,
    negatives: int = 5,
    alpha: float = 0.75,
    epochs: int = 5,
    rate: float = 0.025,
    seed: int = 0,
    *,
    cbow: bool = False,
    min_count: int = 1,
    subsample: float | None = None,
    dynamic_window: bool = False,
    watch: Watcher | None = None,
) -> Model:
    """Train word vectors. The same seed gives the same vectors; the most frequent word is first.

    The options after `seed` are word2vec.c's. Rare and subsampled words go before windows are
    taken, and a dynamic window draws its radius from 1 to `window` at each position.

    >>> model = sgns_train([["a", "b"], ["c", "d"]] * 50, dimension=4, negatives=1, rate=0.2)
    >>> from vsem_ref.formulas.vectors import dot
    >>> dot(model.inputs["a"], model.outputs["b"]) > 0 > dot(model.inputs["a"], model.outputs["d"])
    True
    """
    checks.texts("sentences", sentences)
    sizes = {"dimension": dimension, "window": window, "negatives": negatives, "epochs": epochs}
    for name, size in {**sizes, "min_count": min_count}.items():
        checks.integer(name, size, least=1)
    rate, random = checks.positive("rate", rate), Random(checks.integer("seed", seed))

    counts = {w: n for w, n in Counter(chain(*sentences)).most_common() if n >= min_count}
    if not counts:
        raise ValueError(f"no word occurs {min_count} or more times")
    row = {word: i for i, word in enumerate(counts)}
    draw = noise_sampler(list(counts.values()), alpha, random)
    keep = None
    if subsample is not None:
        keep = keep_probability(list(counts.values()), checks.positive("subsample", subsample))
    weights = Weights(
        inputs=[scale(random_vector(dimension, random), 1 / dimension) for _ in counts],
        outputs=[[0.0] * dimension for _ in counts],
    )

    seen, total = 0, epochs * sum(map(len, sentences))
    for sentence in chain.from_iterable([sentences] * epochs):
        rows = [row[word] for word in sentence if word in row]
        if keep:
            rows = [i for i in rows if random.random() < keep[i]]
        for position, centre in enumerate(rows):
            done = (seen + position / len(rows) * len(sentence)) / total
            around = context(
                rows, position, random.randint(1, window) if dynamic_window else window
            )
            if not around:
                continue
            now = decayed(rate, done)
            if cbow:
                scores = cbow_update(weights, around, [centre, *draw(negatives)], now)
            else:
                for neighbour in around:
                    scores = sgns_update(weights, centre, [neighbour, *draw(negatives)], now)
            if not max(map(abs, scores)) < 1e30:
                raise ValueError(f"training diverged: a rate of {rate} is too high")
            if watch:
                watch(done, loss(scores))
        seen += len(sentence)
    return Model(dict(zip(counts, weights.inputs)), dict(zip(counts, weights.outputs)))
