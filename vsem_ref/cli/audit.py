"""Check a finished matrix at full size, with the conventions and causes of `vsem check`.

Matrices are Matrix Market (.mtx), NumPy (.npy) or CSV. For tfidf the rows are documents; for ppmi
they are words. Singular triplets may come in any order.

examples:
  vsem audit tfidf counts.mtx weights.mtx --pin
  vsem audit ppmi counts.csv ppmi.csv --alpha 0.75
  vsem audit svd matrix.npy u.npy s.npy vt.npy
"""

import argparse

from vsem_ref.cli import implementation, shared
from vsem_ref.formulas import checks
from vsem_ref.oracle import config
from vsem_ref.oracle.results import Report
from vsem_ref.oracle.run import excuse, pinned


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("op", choices=["tfidf", "ppmi", "svd"])
    add("input", help="the counts, or the matrix that was factorised")
    add("outputs", nargs="+", metavar="output", help="the weights, or U, S and Vᵀ")
    add("--alpha", type=float, default=1.0, help="ppmi's context smoothing (1)")
    implementation.add_pin(parser)
    implementation.add_report_options(parser)


def run(args: argparse.Namespace) -> int:
    if len(args.outputs) != (3 if args.op == "svd" else 1):
        raise ValueError(
            "svd takes the matrix, U, S and Vᵀ; tfidf and ppmi take the counts and the weights"
        )
    with shared.needing("audit"):
        from vsem_ref.files.matrices import read_counts_and_weights, read_matrix
        from vsem_ref.oracle import audit

    everything = implementation.settings(args, [args.input, *args.outputs])
    settings = everything.get(args.op, config.NO_SETTINGS)
    paths = [args.input, *args.outputs]
    matrices = map(read_matrix, paths) if args.op == "svd" else read_counts_and_weights(*paths)
    source, *outputs = (matrix.values.tocsr() for matrix in matrices)
    if args.op == "svd":
        result = audit.factors(source, outputs[0], outputs[1], outputs[2], settings.conventions)
    else:
        alpha = checks.positive("--alpha", args.alpha)
        result = audit.weights(args.op, source, outputs[0], alpha, settings.conventions)
    excuse(settings, result)
    if args.pin:
        config.pin(args.config or implementation.DEFAULT_CONFIG, pinned([result], everything))
    return implementation.publish(Report(", ".join(args.outputs), [result]), args)
