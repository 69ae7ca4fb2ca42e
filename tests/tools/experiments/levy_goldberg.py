"""How near the trainer's dot products come to the matrix that SGNS factorises."""

import math
from random import Random

from vsem_ref import cooccurrence, sgns_train
from vsem_ref.formulas.levy_goldberg import sgns_optimum
from vsem_ref.formulas.vectors import dot


def markov_corpus(sentences, words="abcdef", length=10):
    """Each word has its own taste in successors, and the early words are the common ones."""
    random = Random(0)
    taste = {w: [(0.1 + random.random()) ** 2 / (i + 1) for i in range(len(words))] for w in words}
    corpus = [[random.choice(words)] for _ in range(sentences)]
    for sentence in corpus:
        while len(sentence) < length:
            sentence += random.choices(words, taste[sentence[-1]])
    return corpus


def gap(model, optimum, table):
    """The root mean square of w·c − optimum, with each pair weighted by its count."""
    cells = [(w, c, n) for w, row in table.items() for c, n in row.items()]
    squares = [
        n * (dot(model.inputs[w], model.outputs[c]) - optimum[w][c]) ** 2 for w, c, n in cells
    ]
    return math.sqrt(sum(squares) / sum(n for _, _, n in cells))


if __name__ == "__main__":
    corpus = markov_corpus(200)
    table = cooccurrence(corpus, 1)
    for epochs in 1, 10, 100:
        model = sgns_train(corpus, dimension=8, window=1, negatives=3, epochs=epochs)
        print(f"{epochs} epochs: {gap(model, sgns_optimum(corpus, 1, 3), table):.3f}")
    print(f"against α = 1: {gap(model, sgns_optimum(corpus, 1, 3, alpha=1), table):.3f}")
    print(f"against no shift: {gap(model, sgns_optimum(corpus, 1, 1), table):.3f}")
