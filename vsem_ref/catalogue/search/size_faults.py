"""The mistakes that only a large index, or a large k, shows."""

from collections.abc import Iterable
from functools import partial

from vsem_ref.catalogue.search.ranking import Question, Ranking, Steps
from vsem_ref.catalogue.shared.arithmetic import fails_unless, wrap
from vsem_ref.oracle.definition import FLOAT16, Fault

# A smaller size may explain the same failures by chance, so after the first, which is the quickest
# to show, the largest are tried first.
CHUNKS = 64, 10_000, 8192, 5000, 4096, 2048, 1024, 1000, 512, 500, 256, 128, 100
LIMITS = 65_536, 50_000, 32_768, 10_000, 4096, 2048, 1024, 1000, 256, 100
LARGEST_KS = 20, 10, 16, 32, 50, 64, 100, 128, 200, 255, 256, 500, 512


def _as_integer(bits: int, signed: bool, position: int) -> int:
    return int(wrap(position, bits, signed))


def _as_float16(position: int) -> int:
    return int(FLOAT16.round(min(position, FLOAT16.largest)))


def _within_its_chunk(chunk: int, position: int) -> int:
    return position % chunk


def _up_to(limit: int, question: Question) -> Iterable[int]:
    return range(min(limit, len(question.rows)))


def _whole_chunks(chunk: int, question: Question) -> Iterable[int]:
    count = len(question.rows)
    return range(count - count % chunk or count)


def _last_chunk(chunk: int, question: Question) -> Iterable[int]:
    count = len(question.rows)
    return range((count - 1) // chunk * chunk, count)


def _all_but_chunk_ends(chunk: int, question: Question) -> Iterable[int]:
    return [i for i in range(len(question.rows)) if (i + 1) % chunk]


def _k_from_each_chunk(chunk: int, question: Question) -> Iterable[int]:
    count = len(question.rows)
    fails_unless(count <= chunk or (count % chunk or chunk) >= question.k)
    return range(count)


def _at_most(most: int, ranked: Ranking, question: Question) -> Ranking:
    return ranked[: min(most, question.k)]


OF_NUMBERING: list[Fault[Steps]] = [
    Fault(
        "narrow-ids",
        "Row numbers are stored in 8 or 16 bits, so a right score stands beside a wrong row.",
        "Store them as 32-bit or 64-bit integers.",
        *(
            Steps(position=partial(_as_integer, bits, signed))
            for bits in (8, 16)
            for signed in (True, False)
        ),
        Steps(position=_as_float16),
    ),
    Fault(
        "chunk-offset-lost",
        "A row's number is counted from the start of its chunk, and not of the index.",
        "Add the chunk's offset before merging.",
        *(Steps(position=partial(_within_its_chunk, chunk)) for chunk in CHUNKS),
    ),
]
OF_COVERAGE: list[Fault[Steps]] = [
    Fault(
        "vocabulary-truncated",
        "The search misses the first row, the last, or all past a limit.",
        "Score every row.",
        Steps(searched=lambda question: range(len(question.rows) - 1)),
        *(Steps(searched=partial(_up_to, limit)) for limit in LIMITS),
        Steps(searched=lambda question: range(1, len(question.rows))),
    ),
    Fault(
        "chunk-lost",
        "The rows after the last whole chunk are never searched, or only the last chunk counts.",
        "Round the number of chunks up, and merge the best of every one.",
        *(Steps(searched=partial(_whole_chunks, chunk)) for chunk in CHUNKS),
        *(Steps(searched=partial(_last_chunk, chunk)) for chunk in CHUNKS),
    ),
    Fault(
        "chunk-end-skipped",
        "The last row of each chunk is never searched.",
        "End each chunk where the next one starts.",
        *(Steps(searched=partial(_all_but_chunk_ends, chunk)) for chunk in CHUNKS),
    ),
    Fault(
        "short-chunk-fails",
        "A last chunk with fewer than k rows causes an error.",
        "Take min(k, its rows) from each chunk.",
        *(Steps(searched=partial(_k_from_each_chunk, chunk)) for chunk in CHUNKS),
    ),
    Fault(
        "k-capped",
        "It returns no more than a fixed number, whatever k is.",
        "Size the heap or the buffer by k.",
        *(Steps(keep=partial(_at_most, most)) for most in LARGEST_KS),
    ),
]
