"""What an implementation answers where there is no value: the convention `undefined`."""

from collections.abc import Iterable

from vsem_ref.oracle.definition import Trial, Undefined
from vsem_ref.oracle.judging.compare import rows, stand_in
from vsem_ref.oracle.judging.theory import Theory

NULL = "null"  # JavaScript's spelling, which may mean NaN or ±∞


def convention(theory: Theory, passed: Iterable[Trial]) -> str:
    """The declared value if it covers what was seen, and otherwise what was seen."""
    declared = str(theory.conventions["undefined"])
    allowed = set(declared.split("+"))
    if allowed & {"nan", "inf", "-inf"}:
        allowed.add(NULL)
    seen = set().union(*(_seen_in(theory, trial) for trial in passed))
    if seen <= allowed:
        return declared
    return "+".join(sorted({"nan" if answer == NULL else answer for answer in seen}))


def _seen_in(theory: Theory, trial: Trial) -> set[str]:
    expected = theory.expected(trial)
    if not expected.undefined:
        return set()
    if trial.loss:
        return set() if expected.refusable else {"error"}
    return {
        NULL if actual is None else str(stand_in(actual))
        for row in rows(expected.value, trial.answer)
        for wanted, actual in zip(row.expected, row.actual)
        if isinstance(wanted, Undefined)
    }
