"""Finding the conventions and the faults that reproduce an implementation's answers."""

from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from vsem_ref.oracle.compare import leaves
from vsem_ref.oracle.op import Conventions, Op
from vsem_ref.oracle.theory import NoResult, Theory, Trial, broken

# The search for a fault ends when it has tried this many bytes of arguments, which takes about two
# seconds. Counting work and not time keeps the verdicts the same from run to run.
BUDGET = 9_000_000
LARGE, SAMPLE = 3_000_000, 12  # Past so many bytes of arguments, as in an audit, it uses a sample.


class Diagnosis(NamedTuple):
    conventions: Conventions  # those that fit best
    causes: list[tuple[Theory, list[Trial]]]
    unexplained: list[Trial]


def diagnose(
    declared: Theory, trials: Sequence[Trial], failed: list[Trial], float32: bool = True
) -> Diagnosis:
    """Explain some failures: by other conventions, else by one fault, else each as best it can."""
    if all(isinstance(trial.answer, NoResult) for trial in trials):
        return Diagnosis(declared.conventions, [], failed)
    if len(trials) > 2 * SAMPLE and sum(map(_size, trials)) > LARGE:
        return _from_a_sample(declared, trials, failed, float32)
    search = Search(declared, trials, failed, float32)
    if theory := search.other_conventions():
        return Diagnosis(theory.conventions, [], [])
    best, failed = search.closest_conventions()
    if theory := search.one_fault(best):
        sound = Theory(declared.op, theory.conventions)
        return Diagnosis(theory.conventions, [(theory, failures(sound, trials))], [])
    if theory := search.occasional_fault(best, failed):
        return Diagnosis(best.conventions, [(theory, failed)], [])
    loose = best.but(precision=search.loosest)
    for theory, wrong in (best, failed), (loose, failures(loose, failed)):
        causes, rest = search.several_faults(theory, wrong)
        if causes:
            return Diagnosis(theory.conventions, causes, rest)
    return Diagnosis(best.conventions, [], failed)


def _from_a_sample(
    declared: Theory,
    trials: Sequence[Trial],
    failed: list[Trial],
    float32: bool,
    again: bool = True,
) -> Diagnosis:
    """Diagnose some of the trials, and then hold the result to all of them."""
    wrong = {trial.case.id for trial in failed}
    sample, passed = _spread(failed, SAMPLE), [t for t in trials if t.case.id not in wrong]
    found = diagnose(declared, sample + _spread(passed, SAMPLE), sample, float32)
    best, causes = Theory(declared.op, found.conventions), []
    if (
        best.conventions != declared.conventions
        and (failed := failures(best, trials))
        and again
        and not found.causes
    ):
        return _from_a_sample(best, trials, failed, float32, again=False)
    for theory, _ in found.causes:
        rest = {trial.case.id: trial for trial in failures(theory, failed)}
        causes.append((theory, [trial for trial in failed if trial.case.id not in rest]))
        failed = list(rest.values())
    return Diagnosis(best.conventions, causes, failed)


def failures(theory: Theory, trials: Iterable[Trial]) -> list[Trial]:
    return [trial for trial in trials if theory.objection(trial)]


def combinations(op: Op, base: Conventions, slight: bool = False) -> list[Conventions]:
    """Every way to choose the conventions of one kind, with the others as in `base`."""
    found = [base]
    for key, choice in op.conventions.items():
        if choice.slight == slight:
            options = list(dict.fromkeys([base[key], *choice.options]))
            found = [
                c | {key: x} for c in found for x in options[: None if choice.only_if(c) else 1]
            ]
    return found


class Search:
    def __init__(
        self, declared: Theory, trials: Sequence[Trial], failed: Sequence[Trial], float32: bool
    ) -> None:
        self.op, self.declared = declared.op, declared
        self.trials, self.failed = sorted(trials, key=_size), sorted(failed, key=_size)
        self.telling = self.failed[:1]  # Trials that refuted one theory are likely to refute more.
        self.spent = 0
        self.strictest = precision = declared.conventions["precision"]
        self.loosest = "float32" if float32 and declared.tolerance.share <= 1e-6 else precision

    def fits(self, theory: Theory) -> bool:
        for known, trials in (True, self.telling), (False, self.trials):
            for trial in trials:
                self.spent += 100 + trial.size
                if theory.objection(trial):
                    if not known:
                        insort(self.telling, trial, key=_size)
                    return False
        return True

    def tightest(self, theory: Theory) -> Theory:
        """A theory that fits loosely, at the declared precision if that or a slight guard can."""
        strict = theory.conventions | {"precision": self.strictest}
        variations = (theory.but(**c) for c in combinations(self.op, strict, slight=True))
        return next(filter(self.fits, variations), theory)

    @cached_property
    def candidates(self) -> list[Conventions]:
        """All combinations, first those nearest to the declared one or to a library's."""
        base = self.declared.conventions
        libraries = [self.op.defaults() | c for c in self.op.libraries.values()]

        def distance(c: Conventions) -> float:
            return min([self._apart(c, base), *(self._apart(c, x) + 0.5 for x in libraries)])

        return sorted(combinations(self.op, base | {"precision": self.loosest}), key=distance)

    def other_conventions(self) -> Theory | None:
        loose = None
        for conventions in self.candidates:
            theory = Theory(self.op, conventions)
            if self.spent > 2 * BUDGET:  # Only the long rows of an audit cost so much.
                break
            if loose:  # Only a fit at the declared precision can be better.
                if self.fits(strict := theory.but(precision=self.strictest)):
                    return strict
            elif self.fits(theory):
                loose = self.tightest(theory)
                if loose.tolerance == self.declared.tolerance:
                    return loose
        return loose

    def closest_conventions(self) -> tuple[Theory, list[Trial]]:
        """The declared ones, unless others take away at least half of the failures."""
        sample = _spread(self.failed[: len(self.failed) * 3 // 4 + 1], 30)
        probes, best, fewest = _spread(sample, 3), self.declared, len(sample) // 2 + 1
        limit = self.spent + BUDGET // 3
        for conventions in self.candidates:
            theory = Theory(self.op, conventions)
            if self.spent > limit or not fewest:
                break
            self.spent += sum(100 + trial.size for trial in probes)
            if len(failures(theory, probes)) < len(probes):
                self.spent += sum(100 + trial.size for trial in sample)
                if (count := len(failures(theory, sample))) < fewest:
                    best, fewest = theory, count
        if best is self.declared:
            return best, self.failed
        failed = failures(best, self.trials)
        plain = self.declared.but(precision=self.loosest)
        if 4 * len(failures(plain, failed)) < 3 * len(failed):  # It would blame right answers.
            best, failed = plain, failures(plain, self.failed)
        strict = best.but(precision=self.strictest)
        if len(more := failures(strict, self.trials)) <= 2 * len(failed):
            best, failed = strict, more
        if 2 * len(failed) > len(self.failed):
            return self.declared, self.failed
        return best, failed

    def one_fault(self, best: Theory) -> Theory | None:
        """A fault that, with some conventions, gives every answer."""
        limit = self.spent + BUDGET
        for conventions in [best.conventions | {"precision": self.loosest}, *self.candidates]:
            if self.spent > limit:
                break
            for theory in filter(self.fits, self._faulty(conventions)):
                theory = self.tightest(self._plainest(theory))
                if failures(Theory(self.op, theory.conventions), self.failed):
                    return theory
        return None

    def occasional_fault(self, best: Theory, failed: list[Trial]) -> Theory | None:
        """A fault that gives every wrong answer, though it is absent on other inputs."""
        if sum(not broken(trial.answer) for trial in failed) < 5:  # too little to go on
            return None
        exact = (
            theory
            for theory in self._faulty(best.conventions)
            if theory.tolerance == best.tolerance
        )
        return next((theory for theory in exact if not any(map(theory.objection, failed))), None)

    def several_faults(
        self, best: Theory, failed: list[Trial]
    ) -> tuple[list[tuple[Theory, list[Trial]]], list[Trial]]:
        """Faults that contradict no right answer, and each give three in four that it affects."""
        everything, wrong = failed, {trial.case.id for trial in failed}
        passed = [trial for trial in self.trials if trial.case.id not in wrong]
        causes: list[tuple[Theory, list[Trial]]] = []
        for theory in self._faulty(best.conventions):
            sample = _spread(failed, 12)
            if len(failures(theory, sample)) == len(sample) or any(map(theory.objection, passed)):
                continue
            hits = [trial for trial in failed if not theory.objection(trial)]
            rest = failures(theory, failed)
            misses = [t for t in rest if _affects(theory, best, t)]
            # Any error, NaN or 0 looks like any other, so such hits count only if they are all.
            blanks = {_blank(trial) for trial in hits}
            strays = [] if "" in blanks else [t for t in everything if _blank(t) in blanks]
            supported = len(hits) >= max(2, 3 * len(misses), 0.95 * len(strays))
            if supported and all(theory.fault != known.fault for known, _ in causes):
                causes.append((theory, hits))
                failed = rest
        # A result that is wrong nearly everywhere will match some fault somewhere, by chance.
        return (causes, failed) if 2 * len(failed) <= len(everything) else ([], everything)

    def _plainest(self, theory: Theory) -> Theory:
        """With the declared conventions back in place wherever the fault makes them pointless."""
        for key in self.op.conventions:
            if theory.conventions[key] != (declared := self.declared.conventions[key]):
                plainer = theory.but(**{key: declared})
                theory = plainer if self.fits(plainer) else theory
        return theory

    def _faulty(self, conventions: Conventions) -> Iterator[Theory]:
        for fault in self.op.faults:
            for variant in fault.variants:
                yield Theory(self.op, conventions, fault, variant)

    def _apart(self, first: Conventions, second: Conventions) -> int:
        return sum([first[key] != second[key] for key in self.op.conventions])


def _affects(faulty: Theory, sound: Theory, trial: Trial) -> bool:
    right = sound.expect(trial.case)
    if faulty.undo or right is None:
        return True
    return not right.undefined and bool(faulty.objection(trial._replace(answer=right.value)))


def _blank(trial: Trial) -> str:
    if broken(trial.answer):
        return "error" if isinstance(trial.answer, NoResult) else "nan"
    return "" if any(leaves(trial.answer)) else "zero"


def _size(trial: Trial) -> int:
    return trial.size


def _spread(trials: list[Trial], count: int) -> list[Trial]:
    """At most `count` of them, evenly spaced."""
    step = -(-len(trials) // count) or 1
    return trials[step // 2 :: step]
