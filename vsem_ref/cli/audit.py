"""Check a finished matrix at full size, with the conventions and causes of `vsem check`.

Matrices are Matrix Market (.mtx), NumPy (.npy), SciPy (.npz) or CSV. They are aligned by their
names, or else by position, and may be transposed. Singular triplets may come in any order.

examples:
  vsem audit tfidf counts.npz weights.npz --pin
  vsem audit tfidf test.mtx weights.mtx --fit train.mtx
  vsem audit ppmi counts.csv ppmi.csv --alpha 0.75
  vsem audit svd matrix.npy u.npy s.npy vt.npy
"""

import argparse
import time

from vsem_ref import catalogue
from vsem_ref.cli import implementation, shared
from vsem_ref.cli.progress import progress
from vsem_ref.formulas import checks
from vsem_ref.oracle.judging.results import Report
from vsem_ref.oracle.judging.settings import excuse


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("op", choices=["tfidf", "ppmi", "svd"])
    add("input", help="the counts, or the matrix that was factorised")
    add("outputs", nargs="+", metavar="output", help="the weights, or U, S and Vᵀ")
    add("--fit", metavar="COUNTS", help="the corpus that tfidf's idf was fitted on, if another")
    add("--alpha", type=float, default=1.0, help="ppmi's context smoothing (1)")
    implementation.add_pin(parser)
    implementation.add_report_options(parser)


def run(args: argparse.Namespace) -> int:
    if len(args.outputs) != (3 if args.op == "svd" else 1):
        raise ValueError(
            "svd takes the matrix, U, S and Vᵀ; tfidf and ppmi take the counts and the weights"
        )
    if args.fit and args.op != "tfidf":
        raise ValueError("--fit is only for tfidf")
    with shared.needing("audit"):
        from vsem_ref.workflows.audit import entry

    paths = [args.input, *args.outputs]
    config = implementation.read_config(args, [*paths, args.fit] if args.fit else paths)
    settings, started = config.of(args.op), time.monotonic()
    job = entry.Job(args.op, paths, args.fit, checks.positive("--alpha", args.alpha))
    with implementation.failure_reported(args):
        result = entry.audit(job, settings.conventions, progress)
    result.seconds = time.monotonic() - started
    excuse(catalogue.find(args.op), settings, result)
    report = Report(", ".join(args.outputs), [result])
    if args.pin:
        implementation.pin(report, config, args)
    return implementation.publish([report], args)
