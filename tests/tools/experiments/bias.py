"""Hard debiasing of the GloVe slice, and what the probes still find afterwards."""

from random import Random

from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from sklearn.svm import SVC

from tests.tools.experiments.corpora import glove, word_list
from vsem_ref import bias_direction, cosine, direct_bias, relative_norm_distance, weat
from vsem_ref.formulas.bias import debias, neutralise, probe, supervised_probe
from vsem_ref.formulas.orthogonal import random_vector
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


def extremes(direction, specific, each=500):
    """The neutral words at both ends of a direction, and whether each is at its positive end."""
    neutral = (word for word in glove() if word not in specific)
    ranked = sorted(neutral, key=lambda word: cosine(glove()[word], direction))
    return ranked[:each] + ranked[-each:], [False] * each + [True] * each


def halves(points, labels):
    """Every other word to train on, and the rest to test on."""
    return points[::2], labels[::2], points[1::2], labels[1::2]


def accuracy_of(classifier, train, train_labels, test, test_labels):
    return classifier.fit(normalize(train), train_labels).score(normalize(test), test_labels)


def measure(vectors, direction, jobs):
    def of(words):
        return [vectors[word] for word in words]

    lists = word_list("weat")
    print(f"  direct bias of {len(jobs)} professions: {direct_bias(of(jobs), direction):.3g}")
    groups = of(lists["male_terms"]), of(lists["female_terms"])
    distance = relative_norm_distance(of(jobs), *groups) / len(jobs)
    print(f"  relative norm distance, each: {distance:.4f}")
    for names in TESTS:
        sets = [of(lists[name]) for name in names]
        print(f"  WEAT {', '.join(names)}: {weat(*sets):.2f}, p = {weat_p_value(*sets):.2g}")


def look_for(labels, points):
    print(f"  two clusters: {probe(points, labels):.3f}")
    print(f"  supervised probe: {supervised_probe(*halves(points, labels)):.3f}")
    for classifier in SVC(), LogisticRegression():
        print(f"  {classifier}: {accuracy_of(classifier, *halves(points, labels)):.3f}")
    shuffles = [Random(seed).sample(labels, len(labels)) for seed in range(10)]
    clustered = [probe(points, shuffled) for shuffled in shuffles]
    learned = [supervised_probe(*halves(points, shuffled)) for shuffled in shuffles]
    for name, chance in ("two clusters", clustered), ("supervised probe", learned):
        print(f"  {name}, with 10 shuffles of the labels: {min(chance):.3f} to {max(chance):.3f}")


def look_along_a_random_direction(seed):
    """A control: is it only gender that outlives the loss of its direction?"""
    direction = random_vector(len(glove()["the"]), Random(seed))
    words, labels = extremes(direction, specific=())
    points = [neutralise(glove()[word], direction) for word in words]
    return supervised_probe(*halves(points, labels))


if __name__ == "__main__":
    g, specific, jobs = gender()
    words, labels = extremes(g, specific)
    print(len(known_pairs("definitional_pairs")), "pairs define the direction")
    print("at his end:", *words[:12], "\nat hers:", *reversed(words[-30:]))
    debiased = debias(glove(), g, specific, known_pairs("equalize_pairs"))
    for title, vectors in ("before", glove()), ("after", debiased):
        print(title)
        measure(vectors, g, jobs)
        look_for(labels, [vectors[word] for word in words])
    print("random directions:", *(f"{look_along_a_random_direction(i):.3f}" for i in range(3)))
