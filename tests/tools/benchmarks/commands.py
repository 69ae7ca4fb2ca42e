"""Each command as a whole process. One that reads data gets a usual size, and ten times that."""

import contextlib
import tempfile
from pathlib import Path

import numpy as np

from tests.data import real
from tests.tools.benchmarks.measure import VSEM, header, once, process, row
from vsem_ref import read_vectors, write_vectors

JOBS = {
    "20,000 vectors": [
        "neighbours v.bin king",
        "neighbours v.txt king",
        "analogy v.bin man king woman",
        "evaluate v.bin wordsim353.tsv",
        "evaluate v.bin questions.txt",
        "dat v.bin cat law volcano spoon algebra passport knife",
        "bias v.bin nurse,poet --pairs she:he",
        "debias v.bin out.bin --pairs she:he",
        "plot words v.bin king queen man -o out.png",
    ],
    "200,000 tokens": [
        "terms corpus",
        "search corpus gold",
        *(
            f"embed corpus out --method {m}"
            for m in ["tfidf", "ppmi", "lsa --dimension 20", "ppmi-svd --dimension 20"]
        ),
        "drift early late",
        "decades corpus war,peace,law --pairs they:he,their:his --years 50",
    ],
    "20,000 tokens": [
        "embed text.txt out --method sgns --epochs 1",
        "embed text.txt out --method cbow --epochs 1",
    ],
    "1,060 reviews": ["classify reviews.tsv", "classify reviews.tsv --vectors v.bin --limit 20000"],
    "500,000 cells": [
        "audit ppmi counts.npy ppmi.npy",
        "audit tfidf counts.npy tfidf.npy",
        "audit svd counts.npy u.npy s.npy vt.npy",
    ],
}
WRITING_ONCE = ["init", "sample sample"]  # They replace no file, so they cannot be run again.
WITHOUT_DATA = [
    "--help",
    "serve",
    "explain ppmi",
    "check vsem_adapter.py",
    "fuzz vsem_ref:cosine --seconds 1",
    "cases --op cosine",
    "cases --quick",
    "cases",
]


def prepare(times):
    """Write the inputs into the current folder. More text is more real text, not copies."""
    glove = read_vectors(real("vectors/glove.6B.50d.top20000.bin"))
    vectors = {
        word + "#" * i: [round(x * (-1) ** (i * j // 7), 5) for j, x in enumerate(v)]
        for i in range(times)
        for word, v in glove.items()
    }
    write_vectors("v.bin", vectors), write_vectors("v.txt", vectors)
    Path("wordsim353.tsv").write_bytes(real("eval/wordsim353.tsv").read_bytes())
    Path("questions.txt").write_text("\n".join(lines("eval/questions-words.txt")[:507]))
    Path("reviews.tsv").write_text(
        "\n".join(lines("sentiment/movieReviewSnippets_GroundTruth.txt")[:: 10 // times])
    )
    addresses = sorted(real("sotu").iterdir())[:: 10 // times]
    for folder, paths in [
        ("corpus", addresses),
        ("early", addresses[: len(addresses) // 2]),
        ("late", addresses[len(addresses) // 2 :]),
    ]:
        Path(folder).mkdir()
        for path in paths:
            Path(folder, path.name).write_bytes(path.read_bytes())
    Path("text.txt").write_text(
        "".join(path.read_text("utf-8") for path in addresses)[: 120_000 * times], "utf-8"
    )
    counts = (np.random.default_rng(0).pareto(1, (500 * times, 1000)) * 3).astype(int)
    expected = np.outer(counts.sum(1) / counts.sum(), counts.sum(0))
    np.save("counts.npy", counts), np.save("ppmi.npy", np.log2(np.maximum(counts / expected, 1)))
    np.save("tfidf.npy", np.log10(counts + 1) * np.log10(len(counts) / (counts > 0).sum(0)))
    u, s, vt = np.linalg.svd(counts, full_matrices=False)
    np.save("u.npy", u[:, :20]), np.save("s.npy", s[:20]), np.save("vt.npy", vt[:20])


def lines(name):
    return real(name).read_text("utf-8").splitlines()


def main():
    header("Command", "Time and memory")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for job in WRITING_ONCE:
            row(f"`{job}`", once([*VSEM, *job.split()]))
        for job in WITHOUT_DATA:
            row(f"`{job}`", process([*VSEM, *job.split()]))
    with tempfile.TemporaryDirectory() as usual, tempfile.TemporaryDirectory() as tenfold:
        for folder, times in (usual, 1), (tenfold, 10):
            with contextlib.chdir(folder):
                prepare(times)
        header("Command", "Input", "At that size", "At ten times")
        for size, jobs in JOBS.items():
            for job in jobs:
                row(f"`{job}`", size, cost_in(usual, job), cost_in(tenfold, job))


def cost_in(folder, job):
    with contextlib.chdir(folder):
        return process([*VSEM, *job.split()])
