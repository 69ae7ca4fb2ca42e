"""Taking a wrong step apart: which rows move wrongly, and by what factor."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

from vsem_ref.catalogue.word2vec.factors import RIGHT, Part, Probe, described
from vsem_ref.catalogue.word2vec.step.formula import Task
from vsem_ref.formulas.sgns import Weights
from vsem_ref.formulas.vectors import Matrix, add
from vsem_ref.oracle.definition import Args, Kind, Lab, Trial
from vsem_ref.oracle.definition.values import fields, grid, keyed

# Their negatives, words of context and rates. No two of the three rise together.
PROBES = [
    *(Probe(2, 3, 0.5), Probe(3, 2, 0.2), Probe(5, 4, 0.3)),
    *(Probe(2, 5, 0.1), Probe(4, 2, 0.4), Probe(7, 3, 0.25)),
]
# The positive lies in the first half of the dimensions and the negatives in the second. The two
# halves of the input's move are then the parts that each of them gives.
HALF = 2
STILL = 1e-6  # A row that moves less has only been rounded to float32.
MOST_STUDIED = 20  # failed cases

POSITIVE = "The update of the positive's output"
NEGATIVES = "The update of the negatives' outputs"
FROM_POSITIVE = "The positive's part of the input's update"
FROM_NEGATIVES = "The negatives' part of the input's update"
WHOLES = {
    "The update of the outputs": (POSITIVE, NEGATIVES),
    "The input's update": (FROM_POSITIVE, FROM_NEGATIVES),
}


def factors(lab: Lab) -> Iterator[str]:
    if lab.kind is not Kind.FORMULA:
        return
    parts: dict[str, list[Part]] = defaultdict(list)
    strays = set()
    for i, probe in enumerate(PROBES):
        if "target" in lab.failed[0].case.args:
            probe = probe._replace(context=1)
        trial = lab.ask(_arguments(lab, _task(probe, Random(i))))
        right, found = _moves(trial, lab.right(trial)), _moves(trial, trial.answer)
        for (name, wanted), given in zip(_parts(right).items(), _parts(found).values()):
            parts[name] += [Part(probe, *rows) for rows in zip(wanted, given)]
        strays.add(max(map(abs, [*found.inputs[0], *found.outputs[0]])) > STILL)
    yield _in_words({name: described(measured) for name, measured in parts.items()})
    if strays == {True}:
        yield "Rows that have no part in the step move too."


def _in_words(said: dict[str, str]) -> str:
    """The parts that are wrong. Two halves that are alike are named as one."""
    sentences = []
    for whole, halves in WHOLES.items():
        first, second = (said[half] for half in halves)
        named = {whole: first} if first == second else {half: said[half] for half in halves}
        sentences += [f"{name} {words}." for name, words in named.items() if words != RIGHT]
    if not sentences:
        return "With several negatives, and no row used twice, every part of the step is right."
    if RIGHT in said.values():
        sentences.append("The rest of the step is right.")
    return " ".join(sentences)


def _task(probe: Probe, random: Random) -> Task:
    """Row 0 of each matrix is a bystander, and no row number is used twice."""

    def half() -> list[float]:
        return [round(random.uniform(0.2, 0.9), 2) for _ in range(HALF)]

    zeros, sign = [0.0] * HALF, random.choice([1, -1])
    inputs = [[sign * x for x in half() + half()] for _ in range(probe.context + 1)]
    outputs = [half() + half(), half() + zeros, *(zeros + half() for _ in range(probe.negatives))]
    context, negatives = range(1, len(inputs)), range(2, len(outputs))
    return Task(inputs, outputs, list(context), 1, list(negatives), probe.rate)


def _arguments(lab: Lab, task: Task) -> Args:
    either = task._asdict() | {"target": task.context[0]}
    return {name: either[name] for name in lab.failed[0].case.args}


def _moves(trial: Trial, result: object) -> Weights:
    moves = []
    for name, matrix in zip(Weights._fields, fields(result, Weights._fields)):
        old = trial.case.args[name]
        new = grid(matrix, len(old), len(old[0]))
        moves.append([add(after, before, times=-1) for after, before in zip(new, old)])
    return Weights(*moves)


def _parts(moves: Weights) -> dict[str, Matrix]:
    _, *context = moves.inputs
    _, positive, *negatives = moves.outputs
    return {
        POSITIVE: [positive],
        NEGATIVES: negatives,
        FROM_POSITIVE: [row[:HALF] for row in context],
        FROM_NEGATIVES: [row[HALF:] for row in context],
    }


def wrong_matrix(lab: Lab) -> Iterator[str]:
    """For a fault that plain input does not show: is one of the matrices always right?"""
    if lab.kind is Kind.FORMULA:
        return
    for name in Weights._fields:
        if all(_is_right_but_for(name, trial, lab) for trial in lab.failed[:MOST_STUDIED]):
            yield f"Only `{name}` is wrong."


def _is_right_but_for(name: str, trial: Trial, lab: Lab) -> bool:
    mended = keyed(trial.answer) | {name: keyed(lab.right(trial))[name]}
    return lab.is_right(Trial(trial.case, mended))


EXPERIMENTS = [factors, wrong_matrix]
