"""Knowing an earlier output by how it starts. Only those are replaced, and none is a document."""

import re

from vsem_ref.files.streams import chunks

SPARSE_HEADER = b"word\tcontext\tweight"
PICTURE_MARK = "vsem plot"  # It is written into a picture's metadata, as its creator.

_REPORTS = [
    rb"[^\n]*\n\n  \w+ +(conforms|differs|faulty|untested)\b",  # text
    rb"[^\n]*\n\nNothing was checked:\n  ",  # the same, of a run that did not start
    rb"(?i)[ |]*target[ |,]+(op[ |,]+)?verdict\b",  # several targets, also as CSV or Markdown
    rb'\[?\s*\{\s*"format": 1,\s*"(implementation|target)"',  # JSON
    rb'<\?xml[^>]*>\s*<testsuites[^>]*>\s*<testsuite [^>]*>\s*<testcase classname="vsem\b',  # JUnit
    rb"### vsem \w+",  # Markdown
]
_LONGEST_FLOAT32 = len("-1.23456789e-05")


def start_of(path: str) -> bytes:
    """The first chunk of a file, or nothing if it is an archive that cannot be unpacked."""
    try:
        with chunks(path) as content:
            return next(content, b"")
    except ValueError:
        return b""


def is_output(start: bytes) -> bool:
    return is_report(start) or is_vectors(start) or is_picture(start)


def is_report(start: bytes) -> bool:
    start = start.replace(b"\r\n", b"\n")
    return any(re.match(report, start) for report in _REPORTS)


def is_picture(start: bytes) -> bool:
    return start.startswith((b"\x89PNG", b"%PDF", b"<?xml")) and PICTURE_MARK.encode() in start


def is_vectors(start: bytes) -> bool:
    """Sparse vectors, or word2vec's format as we write it, which published files are not.

    GloVe has no header, gensim ends no binary row with a newline, word2vec.c starts with `</s>`,
    and all of them round the numbers in a text file.
    """
    if start.startswith(SPARSE_HEADER + b"\n"):
        return True
    header = re.match(rb"\d+ (\d{1,6})\n(?!</s> )\S+ ", start)
    if not header:
        return False
    dimension, body = int(header[1]), start[header.end() :]
    fields = body.partition(b"\n")[0].split(b" ")[-dimension:]
    try:
        numbers = list(map(float, fields))
    except ValueError:
        is_binary = b"\0" in body or "\ufffd" in body.decode(errors="replace")
        return is_binary and body.startswith(b"\n", 4 * dimension)
    in_full = any(len(field) > _LONGEST_FLOAT32 for field in fields)
    needs_no_rounding = all(x == round(x, 1) for x in numbers)
    as_we_write = [repr(x).encode() for x in numbers] == fields and len(fields) == dimension
    return as_we_write and (in_full or needs_no_rounding)
