"""Verdicts on the implementations that were written without sight of the oracle.

python -m tests.tools.experiments.subjects          the later batch, and each fault's cause
python -m tests.tools.experiments.subjects SEEDS    every sound one, on so many seeds
"""

import pkgutil
import sys
import warnings
from collections import Counter
from importlib import import_module
from multiprocessing import Pool

from vsem_ref.oracle.in_process import caller, report
from vsem_ref.oracle.judge import collect, judge

from tests import implementations
from tests.implementations import FAULTY, SOUND, VARIANTS, unseen
from vsem_ref.oracle import ops


def load_unseen():
    warnings.simplefilter("ignore")
    for module in pkgutil.iter_modules(unseen.__path__):
        import_module(f"{unseen.__name__}.{module.name}")


def load_all():
    implementations.load()
    load_unseen()


def verdicts():
    load_unseen()
    for kind, subjects in {"sound": SOUND, "variant": VARIANTS, "faulty": FAULTY}.items():
        tally = Counter()
        for x in subjects:
            (result,) = report({x.op: x.function}, {x.op: x.conventions}).results
            causes = [finding.cause for finding in result.findings]
            tally[result.verdict + ", named" * bool(causes and all(causes))] += 1
            if kind == "faulty":
                print(f"{x.name}: {result.verdict} {causes}\n    {x.function.__doc__}")
        print(f"== {len(subjects)} {kind}: {dict(tally)}", flush=True)


def false_alarms(seed):
    """The fixed cases are the same on every seed, so only seed 0 has them."""
    alarms = []
    for op in map(ops.find, ops.NAMES):
        cases = [case for case in op.cases(seed) if not seed or case.id.startswith("random")]
        for x in (x for x in SOUND if x.op == op.name):
            result = judge(
                op, collect(op, cases, caller({x.op: x.function})), x.conventions, diagnose=None
            )
            alarms += [(seed, x.name, f.cases[0], f.detail or f.actual) for f in result.findings]
    return alarms


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(verdicts())
    load_all()
    with Pool(initializer=load_all) as pool:
        found = [
            alarm for alarms in pool.imap(false_alarms, range(int(sys.argv[1]))) for alarm in alarms
        ]
    print(
        *found,
        f"{len(SOUND)} sound implementations, {sys.argv[1]} seeds: {len(found)} false alarms",
        sep="\n",
    )
    sys.exit(bool(found))
