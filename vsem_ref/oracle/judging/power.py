"""Could the compared cases have told a wrong answer? If not, their agreement proves nothing.

It is in doubt only where cases were declined or the tolerance is wide. There, wrong answers are
put in place of the real ones, to see whether they would have passed too.
"""

from collections.abc import Iterator, Sequence

from vsem_ref.oracle.definition import FLOAT32, Trial
from vsem_ref.oracle.definition.cases import by_size, spread
from vsem_ref.oracle.definition.values import each_number, finite
from vsem_ref.oracle.judging.theory import Mistake, Theory

FEWEST = 10  # A handful of right answers may be luck, or a table of the examples.
SAMPLE = 40  # cases of each sort; a fault that shows on none of so many is a rare one
# An honest limit, such as tall matrices only, hides the few faults that need what it leaves out.
MOST_HIDDEN = 1 / 3
CONSTANTS = 0.0, 0.5, 1.0  # Most results lie between −1 and 1, so these are the nearest to all.


def doubt(theory: Theory, compared: Sequence[Trial], declined: Sequence[Trial]) -> str:
    """Why the cases could not tell right from wrong; empty if they could."""
    tolerance = theory.tolerance
    is_wide = bool(tolerance.share) or tolerance.precision.bits < FLOAT32.bits
    if not compared or not (declined or is_wide):
        return ""
    if len(compared) < FEWEST:
        return f"Only {len(compared)} of the cases could be compared, too few for a verdict."
    reasons = []
    if declined:
        reasons.append("it declines so many cases")
    if is_wide:
        reasons.append(f"precision = {theory.conventions['precision']} allows so much")
    because = f"Nothing is shown, as {' and '.join(reasons)}"
    sample = _sample(compared)
    if _a_constant_passes(theory, sample):
        return f"{because} that a constant answer would pass."
    shown, hidden = _faults_hidden(theory, sample, _sample(declined))
    if len(hidden) > MOST_HIDDEN * shown:
        return f"{because} that {len(hidden)} known faults would pass, such as {hidden[0]}."
    return ""


def _sample(trials: Sequence[Trial]) -> list[Trial]:
    small = [trial for trial in trials if not trial.case.large]
    return spread(small, SAMPLE) or by_size(trials)[:FEWEST]


def _a_constant_passes(theory: Theory, sample: Sequence[Trial]) -> bool:
    right = [theory.expected(trial).value for trial in sample]
    candidates = [[right[0]] * len(sample)]
    if finite(right):
        candidates += [[_filled(value, constant) for value in right] for constant in CONSTANTS]
    return any(
        all(theory.explains(Trial(trial.case, answer)) for trial, answer in zip(sample, answers))
        for answers in candidates
    )


def _filled(value: object, constant: float) -> object:
    return each_number(lambda _: constant, value)


def _faults_hidden(
    theory: Theory, compared: Sequence[Trial], declined: Sequence[Trial]
) -> tuple[int, list[str]]:
    """How many faults all the cases show at full precision, and which of those go unseen here."""
    strict, shown, hidden = theory.under({"precision": "float64"}), 0, []
    for fault in theory.op.faults:
        faulty = theory.with_mistakes([Mistake(fault, variant) for variant in fault.variants[:1]])
        if not all(map(theory.explains, _answers(faulty, compared))):
            shown += 1
        elif not all(map(strict.explains, _answers(faulty, [*compared, *declined]))):
            shown += 1
            hidden.append(fault.name)
    return shown, hidden


def _answers(faulty: Theory, trials: Sequence[Trial]) -> Iterator[Trial]:
    for trial in trials:
        if (predicted := faulty.predict(trial.case)) and not predicted.undefined:
            yield Trial(trial.case, predicted.value)
