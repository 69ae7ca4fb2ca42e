"""Taking a wrong loss apart: one vector is changed, and only its term should follow."""

from collections.abc import Iterator
from random import Random

from vsem_ref.catalogue.shared import draws
from vsem_ref.catalogue.word2vec import scores
from vsem_ref.catalogue.word2vec.factors import RIGHT, Part, Probe, described
from vsem_ref.oracle.definition import Kind, Lab
from vsem_ref.oracle.definition.values import number

PROBES = [Probe(negatives) for negatives in (2, 3, 5, 2, 4, 7)]
DIMENSIONS = 3
POSITIVE, FIRST_NEGATIVE, LAST_NEGATIVE = 0, 1, -1  # places among the samples


def terms(lab: Lab) -> Iterator[str]:
    if lab.kind is not Kind.FORMULA:
        return
    positive, first, last = (
        described([_response(lab, place, probe, Random(i)) for i, probe in enumerate(PROBES)])
        for place in (POSITIVE, FIRST_NEGATIVE, LAST_NEGATIVE)
    )
    if positive == first == last == RIGHT:
        yield "When one score changes, the loss changes by the right amount."
    elif first == last:
        yield f"The positive's term {positive}. Each negative's term {first}."
    else:
        yield f"The positive's term {positive}. The first negative's {first}; the last's {last}."


def _response(lab: Lab, place: int, probe: Probe, random: Random) -> Part:
    """How the loss changes as the score of one sample goes from below 0 to above it."""
    target = [random.uniform(0.5, 1) for _ in range(DIMENSIONS)]
    samples = draws.matrix(random, probe.negatives + 1, DIMENSIONS)
    trials = []
    for score in random.uniform(-2, -0.2), random.uniform(0.2, 2):
        samples[place] = scores.with_score(samples[place], target, score)
        positive, *negatives = samples
        trials.append(lab.ask({"target": target, "positive": positive, "negatives": negatives}))
    low, high = trials
    right = number(lab.right(high)) - number(lab.right(low))
    return Part(probe, [right], [number(high.answer) - number(low.answer)])
