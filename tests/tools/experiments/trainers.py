"""`python -m tests.tools.experiments.trainers [SEEDS]`: gensim, set rightly and wrongly."""

import re
import sys
from collections import Counter

import vsem_ref
from vsem_ref.workflows import in_process

SETTINGS = {  # the change to gensim's options, and the verdict and cause that it deserves
    "uniform noise": (lambda o: {"ns_exponent": 0}, "faulty", "wrong-noise-exponent"),
    "α always 0.75": (lambda o: {"ns_exponent": 0.75}, "faulty", "wrong-noise-exponent"),
    "twice the negatives": (
        lambda o: {"negative": 2 * o["negative"]},
        "faulty",
        "wrong-number-of-negatives",
    ),
    "one negative more": (
        lambda o: {"negative": o["negative"] + 1},
        "faulty",
        "wrong-number-of-negatives",
    ),
    "a window of 1": (lambda o: {"window": 1}, "faulty", "wrong-window"),
    "a dynamic window": (lambda o: {"shrink_windows": True}, "faulty", "dynamic-window"),
    "subsampling": (lambda o: {"sample": 1e-3}, "faulty", "subsampling"),
    "CBOW": (lambda o: {"sg": 0}, "faulty", None),
    "a constant rate": (lambda o: {"min_alpha": o["alpha"]}, "untested", None),
    "a fiftieth of the rate": (lambda o: {"alpha": o["alpha"] / 50}, "untested", None),
    "one epoch": (lambda o: {"epochs": 1}, "untested", None),
}


def gensim_trainer(changes=lambda options: {}):
    from gensim.models import Word2Vec

    def sgns_train(sentences, dimension, window, negatives, alpha, epochs, rate, seed):
        options = {
            "vector_size": dimension,
            "window": window,
            "negative": negatives,
            "ns_exponent": alpha,
            "epochs": epochs,
            "alpha": rate,
            "min_alpha": 1e-6,
        }
        options |= {
            "seed": seed,
            "sg": 1,
            "sample": 0,
            "min_count": 1,
            "shrink_windows": False,
            "workers": 1,
        }
        model = Word2Vec(sentences, **(options | changes(options)))
        words = model.wv.index_to_key
        return {
            "inputs": dict(zip(words, model.wv.vectors)),
            "outputs": dict(zip(words, model.syn1neg)),
        }

    return sgns_train


def judged(function, seed=0, quick=False):
    return in_process.report({"sgns_train": function}, {}, seed, quick).results[0]


def outcomes(function, seeds, quick):
    """The verdicts on some seeds, and the range of the distances that decided them."""
    results = [judged(function, seed, quick) for seed in range(seeds)]
    counts = Counter(
        " ".join([r.verdict, *(f.cause or "" for f in r.findings)]).strip() for r in results
    )
    said = [
        text for r in results for text in [*r.notes, *r.doubts, *(f.message for f in r.findings)]
    ]
    away = [float(x) for text in said for x in re.findall(r"are ([\d.]+) from", text)]
    verdicts = ", ".join(f"{n} {outcome}" for outcome, n in counts.items())
    return f"{verdicts} | {min(away):.2f} to {max(away):.2f}"


def measure(name, function, seeds, quick_seeds):
    full, quick = outcomes(function, seeds, False), outcomes(function, quick_seeds, True)
    print(f"| {name} | {full} | {quick} |", flush=True)


if __name__ == "__main__":
    seeds = int(sys.argv[1]) if sys.argv[1:] else 200
    few = max(1, seeds // 20)
    print("| Trainer | Verdicts | Distance | With `--quick` | Distance |\n" + "| --- " * 5 + "|")
    measure("gensim", gensim_trainer(), seeds, seeds)
    measure("this reference", vsem_ref.sgns_train, few, seeds)
    for name, (changes, _, _) in SETTINGS.items():
        measure(f"gensim with {name}", gensim_trainer(changes), few, few)
