"""Verdicts on the implementations that were written without sight of the oracle.

python -m tests.tools.experiments.subjects BATCH    one of BATCHES, with each finding
python -m tests.tools.experiments.subjects SEEDS    every sound one, on so many seeds
"""

import pkgutil
import sys
import warnings
from collections import Counter
from importlib import import_module
from multiprocessing import Pool

from tests import implementations
from tests.implementations import FAULTY, SOUND, VARIANTS
from tests.oracle.support import Plain, checked
from vsem_ref import catalogue
from vsem_ref.oracle.calling.subject import Asker, Offer
from vsem_ref.oracle.definition import listing
from vsem_ref.oracle.examine import conclude
from vsem_ref.oracle.judging.collect import collect

BATCHES = ["first", "unseen", "production", "optimised"]


def load(*batches):
    warnings.simplefilter("ignore")
    for batch in batches:
        package = (
            implementations
            if batch == "first"
            else import_module(f"{implementations.__name__}.{batch}")
        )
        for module in pkgutil.iter_modules(package.__path__):
            import_module(f"{package.__name__}.{module.name}")


def verdicts(batch):
    load(batch)
    for label, subjects in {"sound": SOUND, "variant": VARIANTS, "faulty": FAULTY}.items():
        tally = Counter()
        for subject in subjects:
            result = checked(subject.op, subject.function, quick=False, **subject.conventions)
            named = result.findings and result.findings[0].cause
            tally[f"{result.verdict}, named" if named else f"{result.verdict}"] += 1
            if label == "faulty" or result.findings or result.doubts:
                print(f"{subject.name}: {result.verdict}\n    {subject.function.__doc__}")
                for finding in result.findings:
                    print("   ", finding.kind, finding.cause, *finding.observed, flush=True)
        print(f"== {len(subjects)} {label}: {dict(tally)}", flush=True)


def false_alarms(seed):
    """Only the drawn cases depend on the seed, so the others are left to `verdicts`."""
    alarms = []
    for name in dict.fromkeys(subject.op for subject in SOUND):
        op = catalogue.find(name)
        cases = list(listing.seeded(op, seed))
        for subject in (subject for subject in SOUND if subject.op == name):
            asker = Asker(Plain(subject.function), op, Offer(), op.defaults | subject.conventions)
            result = conclude(asker, collect(asker, cases), diagnosing=False)
            alarms += [(seed, subject.name, f.cases[0], f.example.detail) for f in result.findings]
    return alarms


def on_seeds(count):
    load(*BATCHES)
    with Pool(initializer=load, initargs=BATCHES) as pool:
        found = [alarm for alarms in pool.imap(false_alarms, range(count)) for alarm in alarms]
    print(*found, sep="\n")
    print(f"{len(SOUND)} sound implementations, {count} seeds: {len(found)} false alarms")
    return bool(found)


if __name__ == "__main__":
    (wanted,) = sys.argv[1:] or ["unseen"]
    sys.exit(verdicts(wanted) if wanted in BATCHES else on_seeds(int(wanted)))
