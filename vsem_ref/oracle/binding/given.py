"""Calls that need no search: an adapter's own, and one that the user has written or pinned."""

from vsem_ref.oracle.binding import line
from vsem_ref.oracle.binding.bound import Site, read
from vsem_ref.oracle.binding.line import BadLine, Binding
from vsem_ref.oracle.binding.prober import Prober
from vsem_ref.oracle.binding.probes import Probes, reference_result
from vsem_ref.oracle.binding.recognise import Misfit
from vsem_ref.oracle.binding.shapes import is_of_the_kind
from vsem_ref.oracle.binding.signature import Signature
from vsem_ref.oracle.definition import Loss, Mismatch, Op, listing

FIRST_CASES = 5  # An adapter that fails on one or two is still an adapter.


def is_an_adapter(site: Site) -> bool:
    """Whether it takes the op's own arguments, and answers with the op's kind of result.

    It is asked the op's first cases, so that it sees no input that it would not see anyway.
    """
    op = site.op
    if not (site.signature.is_wrapped or site.signature.takes_keywords(op.parameters)):
        return False
    if not isinstance(op, Op):
        return True
    for case in listing.cases(op, quick=True)[:FIRST_CASES]:
        trial = site.host.ask(op.name, case)
        if trial.loss not in (None, Loss.ERROR):
            return True
        if not trial.loss and is_of_the_kind(reference_result(op, case.args), trial.answer):
            return True
    return False


def is_for(binding: Binding, signature: Signature) -> bool:
    """Whether a pinned call is of this code. One config may serve several implementations."""
    called = ".".join(step.name for step in line.steps(binding.call)).split(".")
    named = ".".join(step.name for step in signature.steps).split(".")
    return called[-1] == named[-1] and (len(named) == 1 or called[0] == named[0])


def confirm(site: Site, binding: Binding) -> bool:
    """Raise a Misfit unless the code takes this call. Returns whether its result can be read.

    If it cannot, that is the code's fault: the line says what the result is meant to be.
    """
    prober = Prober(site, Probes(site.op, site.declared))
    try:
        answered = prober.answered(binding)
    except (BadLine, Mismatch) as error:
        raise Misfit(f"the call {binding} cannot be made: {error}") from None
    if not (answered or prober.is_own_fault(binding, is_plain=True)):
        tried = "\n".join(prober.account())
        raise Misfit(f"the call that was given or pinned does not fit {site.signature}.\n{tried}")
    for case, outcome in answered:
        try:
            return is_of_the_kind(
                prober.probes.result(case.args), read(binding, case.args, outcome)
            )
        except Mismatch:
            continue
    return not answered
