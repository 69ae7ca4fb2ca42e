"""`vsem check` as a whole process, and what the protocol adds to a call."""

import sys
import tempfile
from pathlib import Path

from vsem_ref.oracle.process import Command

import vsem_ref
from tests.data import ROOT
from tests.tools.benchmarks.measure import VSEM, duration, process, row, timed
from vsem_ref.oracle import ops

CORE = "cosine tfidf cooccurrence pmi ppmi svd noise_distribution sgns_loss sgns_step".split()  # noqa: SIM905
SKLEARN = """
import sys
from sklearn.feature_extraction.text import TfidfVectorizer
TfidfVectorizer().fit_transform(open(sys.argv[1], encoding="utf-8"))
"""
WRONG = """
import vsem_ref
def tfidf(documents):
    return [{t: x ** 1.1 for t, x in d.items()} for d in vsem_ref.tfidf(documents)]
"""


def check(names):
    return process([*VSEM, "check", *(f"--op={name}" for name in names), "--", *VSEM, "serve"])


def main():
    fixed = [name for name in ops.NAMES if name != "sgns_train"]
    alone = {name: check([name]) for name in fixed}
    slowest = max(alone, key=alone.get)
    with tempfile.TemporaryDirectory() as folder:
        Path(wrong := f"{folder}/wrong.py").write_text(WRONG)
        runs = {
            f"`vsem check`, the slowest single op (`{slowest}`)": alone[slowest],
            "… the nine core ops": check(CORE),
            f"… all {len(fixed)} deterministic ops": check(fixed),
            "… `sgns_train`": check(["sgns_train"]),
            "… a tf-idf that no convention or fault explains": process([*VSEM, "check", wrong], 1),
            "tf-idf of a short file, by `vsem terms`": process(
                [*VSEM, "terms", ROOT / "README.md"]
            ),
            "… by scikit-learn": process([sys.executable, "-c", SKLEARN, ROOT / "README.md"]),
        }
    row("Process", "Time", "Peak memory", header=True)
    for name, (seconds, megabytes) in runs.items():
        row(name, duration(seconds), f"{megabytes:.0f} MB")

    print()
    row("All the cases of", "As functions", "Through the protocol", header=True)
    command = Command([*VSEM, "serve"])
    command.start()
    for op in map(ops.find, CORE):
        inputs = [case.args for case in op.cases(1) if op.accepts(case.args)]
        _, direct = timed(
            lambda op=op, inputs=inputs: [getattr(vsem_ref, op.name)(**a) for a in inputs]
        )
        _, asked = timed(lambda op=op, inputs=inputs: [command.ask(op, a) for a in inputs])
        row(f"`{op.name}`", duration(direct), duration(asked))
    command.stop()
