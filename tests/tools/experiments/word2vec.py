"""SGNS and CBOW on the State of the Union after 1945: the loss, and the nearest words."""

import time
from statistics import fmean

from tests.tools.experiments.corpora import paragraphs
from vsem_ref import neighbours, sgns_train

OPTIONS = {"dimension": 32, "window": 3, "epochs": 3, "min_count": 10, "subsample": 1e-3}


def train(sentences, **options):
    tenths, start = [[] for _ in range(10)], time.process_time()

    def watch(done, loss):
        tenths[int(10 * done)].append(loss)

    model = sgns_train(sentences, **OPTIONS, **options, dynamic_window=True, watch=watch)
    print(options, f"{len(model.inputs)} words, {time.process_time() - start:.0f} s")
    print("  mean loss in each tenth:", *(f"{fmean(losses):.2f}" for losses in tenths))
    for word in "oil", "soviet", "billion", "children":
        print(f"  {word}:", *dict(neighbours(model.inputs, word, 5)), flush=True)


if __name__ == "__main__":
    corpus = paragraphs(first=1946)
    print(sum(map(len, corpus)), "tokens")
    train(corpus, rate=0.05)
    train(corpus, rate=0.25, cbow=True)
