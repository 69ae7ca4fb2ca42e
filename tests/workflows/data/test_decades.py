"""Garg's bias by decade."""

from random import Random

import numpy as np
import pytest

from vsem_ref.workflows.data.corpus import Corpus
from vsem_ref.workflows.data.decades import Settings, history

WORDS = ["she", "he", "her", "his", "nurse", "pilot", *"abcdef"]
WEIGHTS = [1, 8, 1, 8, 2, 2, 9, 6, 4, 3, 2, 1]


def unbiased(seed, lines=150):
    random = Random(seed)
    return "\n".join(" ".join(random.choices(WORDS, WEIGHTS, k=4)) for _ in range(lines))


def periods(texts, pairs="she:he,her:his", words="nurse,pilot", **settings):
    return history(Corpus(texts), words, pairs, Settings(**settings), lambda done: None).periods


def test_it_is_gargs_measure_on_the_whole_table_of_ppmi():
    text = unbiased(0) + "\nnurse rare she"
    counts = np.zeros((len(WORDS), len(WORDS)))
    for line in map(str.split, text.splitlines()):
        for i, j in np.ndindex(len(line), len(line)):
            if 0 < abs(i - j) <= 2 and "rare" not in (line[i], line[j]):
                counts[WORDS.index(line[i]), WORDS.index(line[j])] += 1
    smoothed = counts.sum(0) ** 0.75
    rows = np.log2(np.maximum(counts / counts.sum(1)[:, None] * smoothed.sum() / smoothed, 1))
    she, he, her, his, *jobs = (rows / np.linalg.norm(rows, axis=1)[:, None])[:6]
    to_hers, to_his = (np.linalg.norm(jobs - m, axis=1) for m in ((she + her) / 2, (he + his) / 2))
    (period,) = periods({"1950.txt": text}, window=2)
    assert period.bias == pytest.approx(np.mean(to_hers - to_his), abs=1e-12)


def test_a_rare_side_is_no_bias():
    """One decade in fifty leans by luck, so three of twenty would be rarer than one time in 100."""
    found = periods({f"{1800 + 10 * i}.txt": unbiased(i) for i in range(20)})
    assert len(found) == 20 and sum(period.leans_to != "neither" for period in found) < 3


def test_a_bias_leans_to_its_side_however_the_pairs_are_listed():
    texts = {"1950.txt": unbiased(0) + "\nshe x y\nher x y\nnurse x y" * 20}
    (one,), (other,) = (periods(texts, p, "nurse") for p in ("she:he,her:his", "his:her,he:she"))
    assert (one.leans_to, other.leans_to) == ("she", "her") and one.bias < one.lowest
    assert (other.bias, other.highest) == pytest.approx((-one.bias, -one.lowest))


def test_files_are_grouped_by_the_year_that_starts_a_name():
    names = ["a/1959-x.txt", "1950s/b.txt", "1949.txt", "1900.txt"]
    texts = {name: unbiased(name) for name in names} | {"1980.txt": "she he"}
    with pytest.warns(match="periods from 1980, which are left out"):
        assert [p.years for p in periods(texts)] == ["1900-1909", "1940-1949", "1950-1959"]
    assert [p.years for p in periods(texts, years=50)] == ["1900-1949", "1950-1999"]


@pytest.mark.parametrize(
    ("name", "options", "said"),
    [
        ("line 1950", {}, "no year"),
        ("19501.txt", {}, "no year"),
        ("1950/2000.txt", {}, "several years"),
        ("1950.txt", {"words": "nurze"}, "did you mean nurse"),
        ("1950.txt", {"pairs": "she:he,her:he"}, "'he' is named twice"),
        ("1950.txt", {"min_count": 999}, "--min-count 999"),
    ],
)
def test_bad_input(name, options, said):
    with pytest.raises(ValueError, match=said):
        periods({name: unbiased(0)}, **options)
