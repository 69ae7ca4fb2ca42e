"""The rule on guards: one that changes realistic results is a fault, however small its constant."""

from vsem_ref.oracle.definition import Conventions, Guard, Number, Variant
from vsem_ref.oracle.diagnosis import cost
from vsem_ref.oracle.judging.theory import Mistake, Theory


def with_harmful_guards_as_mistakes(theory: Theory) -> Theory:
    """A theory that predicts the same, but no longer calls a harmful guard a convention."""
    for guard in theory.op.conventions:
        if isinstance(guard, Guard) and (harm := _harm(theory, guard)):
            guarded = theory.op.steps(theory.conventions)
            mistake = Mistake(guard.fault, Variant(guarded), harm)
            unguarded = theory.conventions | {guard.key: guard.usual[0]}
            theory = Theory(theory.op, unguarded, [mistake, *theory.mistakes])
    return theory


def _harm(theory: Theory, guard: Guard[object]) -> str:
    op, chosen = theory.op, theory.conventions
    if chosen[guard.key] == guard.usual[0] or any(_has(chosen, known) for known in guard.known):
        return ""
    guarded = theory.with_mistakes([])
    unguarded = guarded.under({guard.key: guard.usual[0]})
    if not cost.change(cost.results(unguarded), cost.results(guarded)).is_noticeable:
        return ""
    constants = [
        c.key
        for c in op.conventions
        if isinstance(c, Number) and c.only_if(chosen) and not c.only_if(unguarded.conventions)
    ]
    named = ", ".join(f"{key} = {chosen[key]}" for key in constants)
    form = guard.meaning(chosen[guard.key])
    return f"The answers fit {form}, with {named}: {cost.of_conventions(unguarded, guarded)}."


def _has(chosen: Conventions, known: Conventions) -> bool:
    return known.items() <= chosen.items()
