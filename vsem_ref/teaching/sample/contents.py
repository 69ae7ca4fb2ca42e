"""All the files of the sample: its corpus, and what the commands need beside one."""

from collections.abc import Iterable
from itertools import combinations, permutations
from random import Random

from vsem_ref.formulas.pmi import ppmi
from vsem_ref.formulas.vectors import Matrix
from vsem_ref.teaching.sample import language
from vsem_ref.teaching.sample.texts import TURN, filled, texts

REVIEWS = 200
WRONG_EVERY = 19  # One review in so many is mislabelled, so that no classifier is always right.

NOTE = f"""\
This sample is made up. `vsem sample` drew its sentences at random from a few templates, and every
pattern in it was planted. It shows how the commands work. It is no evidence about English, about
history or about people, and a score on it says nothing of how good a method is.

texts/         a document for each year, in early/ and late/. These patterns were planted:
               - ongchoi is cooked as the other greens are, and is never named beside one;
               - man and woman, king and queen, France and Paris differ in regular ways;
               - broadcast is done to seed before {TURN}, and to news from then on;
               - jobs start out held by one gender, by stereotype, and that fades.
jobs.txt       the jobs
pairs.txt      pairs of words that differ in gender
analogies.txt  questions on those pairs, and on capitals
ratings.tsv    pairs of words, rated by a rule: 2 for one kind, 1 for one topic, and otherwise 0
reviews.tsv    labelled reviews of meals, with one label in {WRONG_EVERY} wrong
search.py      a function for `vsem check`
counts.csv     a table of counts, and
ppmi.csv       its PPMI, for `vsem audit`
"""

CODE = '''\
"""A cosine, as it might stand in a program of your own."""

import math


def similarity(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True)) / (math.hypot(*a) * math.hypot(*b))
'''

COUNTS = {"spinach": [9, 6, 0, 1], "chard": [7, 8, 1, 0], "wheat": [0, 2, 9, 7]}
CONTEXTS = ["fry", "leaves", "harvest", "barn"]
KINDS = {"kitchen": ["green", "fruit", "spice"], "farm": ["crop", "animal"]}  # slots, by topic


def contents(seed: int = 0) -> dict[str, str]:
    """Each file's text, by its path. Any seed gives the same patterns in other sentences."""
    random, counts = Random(seed), list(COUNTS.values())
    pairs = [("she", "he"), *((role.female, role.male) for role in language.ROLES)]
    return {
        "README.txt": NOTE,
        **{f"texts/{path}": text for path, text in texts(random).items()},
        "jobs.txt": _lines([job] for job in language.JOBS),
        "pairs.txt": _lines(pairs),
        "analogies.txt": _analogies(),
        "ratings.tsv": _ratings(),
        "reviews.tsv": _reviews(random),
        "search.py": CODE,
        "counts.csv": _matrix(counts),
        "ppmi.csv": _matrix(ppmi(counts)),
    }


def _analogies() -> str:
    sections = {
        "gender": [(role.male, role.female) for role in language.ROLES],
        "capitals": [(land.country, land.capital) for land in language.LANDS],
    }
    return "".join(
        f": {name}\n" + _lines((a + b for a, b in permutations(pairs, 2)), " ")
        for name, pairs in sections.items()
    )


def _ratings() -> str:
    groups = {
        word: {topic, kind}
        for topic, kinds in KINDS.items()
        for kind in kinds
        for word in language.SLOTS[kind]
    }
    rows = [(a, b, len(groups[a] & groups[b])) for a, b in combinations(groups, 2)]
    return _lines([("word1", "word2", "score"), *rows])


def _reviews(random: Random) -> str:
    rows = [("label", "text")]
    for number in range(1, REVIEWS + 1):
        liked = random.choice([True, False])
        verdict = random.choice(language.SLOTS["praise" if liked else "blame"])
        if number % WRONG_EVERY == 0:
            liked = not liked
        rows.append(("good" if liked else "bad", filled(language.REVIEWS, random, verdict=verdict)))
    return _lines(rows)


def _matrix(values: Matrix) -> str:
    return _lines([["", *CONTEXTS], *([word, *row] for word, row in zip(COUNTS, values))], ",")


def _lines(rows: Iterable[Iterable[object]], separator: str = "\t") -> str:
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)
