"""Faults of state: an answer that depends on earlier calls, and an argument that is changed."""

from bisect import bisect_left
from collections.abc import Sequence

from vsem_ref.oracle.calling.subject import Asker
from vsem_ref.oracle.definition import AnyFault, Case, Kind, Trial
from vsem_ref.oracle.definition.cases import by_size
from vsem_ref.oracle.definition.faults import REMEMBERS, WRITES_TO_ARGUMENT
from vsem_ref.oracle.diagnosis.example import example_of
from vsem_ref.oracle.diagnosis.experiments.likeness import alike
from vsem_ref.oracle.judging.results import Example, Finding
from vsem_ref.oracle.judging.theory import Theory


def changed_arguments(sound: Theory, trials: Sequence[Trial]) -> Finding | None:
    changed = by_size(trial for trial in trials if trial.changed)
    if sound.op.changes_arguments or not changed:
        return None
    example = example_of(sound, changed[0])
    example.detail = f"the call changed {' and '.join(changed[0].changed)}"
    return _finding(WRITES_TO_ARGUMENT, changed, example, "that it changes its argument")


def dependence(
    theory: Theory, unexplained: Sequence[Trial], history: Sequence[Trial], asker: Asker
) -> Finding | None:
    """A finding, if the smallest of some wrong answers is another when it is asked alone.

    `history` has all the trials, in the order in which they were asked.
    """
    suspect = by_size(unexplained)[0]
    can_restart = asker.subject.restart()
    alone = asker.ask(suspect.case)

    def differs(trial: Trial) -> bool:
        if theory.explains(alone) or theory.expected(alone).holds:  # Many answers may be right.
            return theory.explains(alone) and not theory.explains(trial)
        return not alike(alone.answer, trial.answer)

    def differs_after(earlier: Sequence[Case]) -> bool:
        asker.subject.restart()
        for case in earlier:
            asker.ask(case)
        return differs(asker.ask(suspect.case))

    if not differs(suspect):
        return None
    example = example_of(theory.with_mistakes([]), suspect)
    finding = _finding(REMEMBERS, by_size(unexplained), example, "after other calls")
    if not can_restart:  # An iteration may start at random, which cannot then be told from state.
        return None if theory.op.iterative else finding
    earlier = [trial.case for trial in history[: history.index(suspect)]]
    if differs_after([]) or not differs_after(earlier):  # It is random, which is not state.
        return None
    # The culprit is the call before, or else the one that ends the shortest history that shows it.
    if not differs_after(earlier[-1:]):
        count = bisect_left(range(len(earlier)), True, key=lambda n: differs_after(earlier[:n]))
        earlier = earlier[:count]
    if earlier and differs_after(earlier[-1:]) and differs_after(earlier[-1:]):
        example.again.insert(0, earlier[-1])
        finding.observed.append(
            f"Asked alone, {suspect.case.id} gets another answer than after {earlier[-1].id}."
        )
    elif theory.op.iterative:
        return None
    else:
        example.again.clear()
    return finding


def _finding(fault: AnyFault, trials: Sequence[Trial], example: Example, scope: str) -> Finding:
    ids = list(dict.fromkeys(trial.case.id for trial in trials))
    return Finding(Kind.STATE, fault.name, fault.mistake, ids, example, fault.fix, scope)
