"""Which op some code is. Its name decides where it can, so no fault is taken for another op."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial

from vsem_ref.oracle.binding.choice import Candidate, Standing
from vsem_ref.oracle.binding.hints import Hints, ops_named, phrases
from vsem_ref.oracle.binding.search import Search
from vsem_ref.oracle.binding.signature import Signature

Look = Callable[[Search], Candidate | None]


class Misfit(ValueError):
    """There is no way to call the code as an op, or no telling which op it is."""


def bind(searches: Sequence[Search]) -> Candidate:
    """For code that is known to be one of some ops, the likeliest first."""
    for thorough in False, True:
        found = []
        for search in searches:
            if candidate := search.fitting(thorough):
                found.append(candidate)
                if _is_beyond_doubt(candidate):
                    break
        if found:
            winner = _likeliest(found, searches[0].op.name)
            return next(s for s in searches if s.op is winner.op).settled(winner)
    for search in searches:
        if candidate := search.failing():
            return candidate
    raise misfit(searches[0])


def recognise(
    signature: Signature, hints: Mapping[str, Hints], search_for: Callable[[str], Search]
) -> Candidate:
    """`hints` has the ops that it may be."""
    search_for = cache(search_for)
    name = " ".join(step.name for step in signature.steps)
    if named := ops_named(name, hints):
        return bind(list(map(search_for, named)))
    loosely = [op for op in hints if phrases(name) & {*hints[op].loose_names.split()}]
    likely = list(dict.fromkeys([*ops_named(signature.doc, hints), *loosely]))
    glance, look, study = Search.right, Search.fitting, partial(Search.fitting, thorough=True)
    stages: list[tuple[Look, Iterable[str]]] = [(glance, likely), (look, likely)]
    stages += [(glance, hints), (look, hints), (study, hints)]
    for how, ops in stages:
        if op := _by_values(signature, map(search_for, ops), how):
            return bind([search_for(op)])
    if likely:
        return bind(list(map(search_for, likely)))
    raise _unknown(signature, list(map(search_for, hints)))


def misfit(search: Search) -> Misfit:
    signature, op = search.site.signature, search.op
    parameters = ", ".join(op.parameters)
    lines = [f"found no way to call {signature} as the op {op.name}({parameters})."]
    if tried := list(search.prober.account()):
        lines += ["Among the calls that were tried:", *tried]
    else:
        lines.append("Its parameters cannot be filled from those of the op.")
    if signature.methods:
        methods = ", ".join(f"{signature.name}.{method}" for method in signature.methods)
        lines.append(f"To check a method, name it: {methods}.")
    example = f"{signature.steps[0].name}({parameters}) -> result"
    lines.append(f"To say how, pass --op {op.name} --call with a line like '{example}'.")
    return Misfit("\n".join(lines))


def _likeliest(found: Sequence[Candidate], named: str) -> Candidate:
    """Code that takes whole batches is not excused for being right on batches of one.

    Nor does a guess make it another op than it is named for: a PPMI that is 1 low is not shifted.
    """
    found = [c for c in found if c.op.name == named or not c.guesses_a_value] or found
    nearest = min(candidate.indirection for candidate in found)
    found = [candidate for candidate in found if candidate.indirection == nearest]
    if len(found) == 1:
        return found[0]
    return min(found, key=lambda candidate: (candidate.standing, candidate.guesses_a_value))


def _by_values(signature: Signature, searches: Iterable[Search], look: Look) -> str:
    """The op that accounts best for its answers, if one does."""
    found: list[Candidate] = []
    for search in searches:
        found += filter(None, [look(search)])
        if search.prober.has_given_up:
            raise misfit(search)
    if not (explained := [candidate for candidate in found if candidate.is_explained]):
        return ""
    top = min(map(_merit, explained))
    winner, *ties = [candidate for candidate in explained if _merit(candidate) == top]
    if ties:
        calls = "".join(f"\n  {c.op.name}: {c.binding}" for c in [winner, *ties])
        raise Misfit(f"{signature} fits several ops equally; say which with --op.{calls}")
    return winner.op.name


def _unknown(signature: Signature, searches: Sequence[Search]) -> Misfit:
    lines = [f"{signature} does not compute any op, on the inputs that were tried."]
    if shaped := [search.op.name for search in searches if search.fitted]:
        lines.append(f"It can be called as {', '.join(shaped)}, but gives other values.")
    elif tried := next((search for search in searches if search.attempts), None):
        lines += [f"Among the calls that were tried, as {tried.op.name}:", *tried.prober.account()]
    return Misfit("\n".join([*lines, "Say with --op which one it is meant to be."]))


def _is_beyond_doubt(candidate: Candidate) -> bool:
    return candidate.is_right and not (candidate.guesses_a_value or candidate.indirection)


def _merit(candidate: Candidate) -> tuple[Standing, bool, int, int]:
    lacking = len(candidate.binding.fixed)
    return candidate.standing, candidate.guesses_a_value, candidate.indirection, lacking
