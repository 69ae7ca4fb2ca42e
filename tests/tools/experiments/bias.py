"""Hard debiasing of the GloVe slice, and what a probe still finds afterwards."""

from random import Random

from tests.tools.experiments.corpora import glove, word_list
from vsem_ref import bias_direction, cosine, direct_bias, relative_norm_distance, weat
from vsem_ref.formulas.bias import debias, probe
from vsem_ref.formulas.weat import weat_p_value

TESTS = [
    ("male_names", "female_names", "career", "family"),
    ("science", "arts_2", "male_terms_2", "female_terms_2"),
]


def known_pairs(name):
    return [(a, b) for a, b in word_list(name) if a in glove() and b in glove()]


def gender():
    """The direction from he to she, the words that rightly lie along it, and the professions."""
    pairs = known_pairs("definitional_pairs")
    direction = bias_direction([(glove()[a], glove()[b]) for a, b in pairs])
    specific = set(word_list("gender_specific_seed")).union(*pairs, *known_pairs("equalize_pairs"))
    jobs = [job for job, *_ in word_list("professions") if job in glove() and job not in specific]
    return direction, specific, jobs


def measure(vectors, direction, jobs, extremes):
    def of(words):
        return [vectors[word] for word in words]

    lists, labels = word_list("weat"), [i < len(extremes) / 2 for i in range(len(extremes))]
    print(f"  direct bias of {len(jobs)} professions: {direct_bias(of(jobs), direction):.3g}")
    groups = of(lists["male_terms"]), of(lists["female_terms"])
    distance = relative_norm_distance(of(jobs), *groups) / len(jobs)
    print(f"  relative norm distance, each: {distance:.4f}")
    for names in TESTS:
        sets = [of(lists[name]) for name in names]
        print(f"  WEAT {', '.join(names)}: {weat(*sets):.2f}, p = {weat_p_value(*sets):.2g}")
    print(f"  probe: {probe(of(extremes), labels):.3f}")
    chance = [probe(of(extremes), Random(seed).sample(labels, len(labels))) for seed in range(10)]
    print(f"  probe with 10 shuffles of the labels: {min(chance):.3f} to {max(chance):.3f}")


if __name__ == "__main__":
    g, specific, jobs = gender()
    ranked = sorted((w for w in glove() if w not in specific), key=lambda w: cosine(glove()[w], g))
    extremes = ranked[:500] + ranked[-500:]
    print(len(known_pairs("definitional_pairs")), "pairs define the direction\nbefore")
    measure(glove(), g, jobs, extremes)
    print("after")
    measure(debias(glove(), g, specific, known_pairs("equalize_pairs")), g, jobs, extremes)
