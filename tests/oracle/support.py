"""Checking one function, called just as it is."""

import json

from vsem_ref import catalogue
from vsem_ref.adapters import host
from vsem_ref.oracle.calling.subject import Asker, Offer
from vsem_ref.oracle.calling.wire import trial_of
from vsem_ref.oracle.definition import listing
from vsem_ref.oracle.examine import examine


class Plain:
    """The least that a subject can be."""

    def __init__(self, function):
        self.function = function

    def ask(self, op, case):
        return trial_of(case, host.answer(self.function, json.loads(json.dumps(case.args))))

    def restart(self):
        return False


def checked(op, function, quick=True, seed=0, **declared):
    op = catalogue.find(op) if isinstance(op, str) else op
    asker = Asker(Plain(function), op, Offer(), op.defaults | declared)
    return examine(asker, listing.cases(op, seed, quick))


def the_finding(op, function, **options):
    (finding,) = checked(op, function, **options).findings
    return finding


def causes(result):
    return [(finding.kind, finding.cause) for finding in result.findings]
