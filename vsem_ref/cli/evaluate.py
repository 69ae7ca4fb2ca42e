"""Score vectors on rated pairs of words (Spearman's ρ) or on analogies (accuracy by section).

Letter case is ignored, items with an unknown word are skipped, and analogies use unit vectors.

example:
  vsem evaluate glove.bin wordsim353.tsv
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from vsem_ref.cli import shared
from vsem_ref.cli.progress import forewarn, progress
from vsem_ref.files.datasets import Sections, read_benchmark
from vsem_ref.formulas.evaluation import solved, word_similarity
from vsem_ref.formulas.vectors import Embedding, Vector


class Caseless(Mapping[str, Vector]):
    """Vectors by lower-case word. Of words that differ only in case, the first stands for all."""

    def __init__(self, vectors: Embedding) -> None:
        self._vectors, self._words = vectors, dict[str, str]()
        for word in vectors:
            self._words.setdefault(word.lower(), word)

    def __getitem__(self, word: str) -> Vector:
        return self._vectors[self._words[word]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)


def configure(parser: argparse.ArgumentParser) -> None:
    shared.add_vectors(parser)
    parser.add_argument("dataset", help="lines of `word word rating`, or of `a a* b answer`")
    shared.add_format(parser)


def run(args: argparse.Namespace) -> int:
    items = read_benchmark(args.dataset)
    vectors = Caseless(shared.load_vectors(args))
    if isinstance(items, dict):
        return shared.show(args, _analogies(vectors, items))
    rho, pairs = word_similarity(vectors, [(a.lower(), b.lower(), x) for a, b, x in items])
    return shared.show(args, {"spearman": rho, "pairs": pairs, "skipped": len(items) - pairs})


def _analogies(vectors: Embedding, sections: Sections) -> dict[str, Any]:
    names = [name for name, section in sections.items() for _ in section]
    questions = [[word.lower() for word in q] for section in sections.values() for q in section]
    forewarn(len(questions) * len(vectors), "--limit 30000 is usual for this benchmark")
    correct, attempted = Counter[str](), Counter[str]()
    with progress("analogies") as update:
        for i, (name, right) in enumerate(zip(names, solved(vectors, questions)), 1):
            correct[name] += bool(right)
            attempted[name] += right is not None
            update(i / len(names))
    if not attempted.total():
        raise ValueError("no question has vectors for all four of its words")
    return {
        "correct": correct.total(),
        "attempted": attempted.total(),
        "accuracy": correct.total() / attempted.total(),
        "skipped": len(names) - attempted.total(),
        "sections": [
            {"section": s, "correct": correct[s], "attempted": attempted[s]} for s in sections
        ],
    }
