"""A corpus: the files under a folder, or the lines of a file."""

import codecs
import os
from collections import deque
from collections.abc import Iterator

from vsem_ref.files import earlier
from vsem_ref.files.notices import notice
from vsem_ref.files.output import is_standard_output, is_within
from vsem_ref.files.streams import ZIP, check_size, decoded, read_bytes, read_text


def read_corpus(path: str) -> dict[str, str]:
    """Documents by name."""
    if os.path.isdir(path):
        documents = _read_folder(path)
    else:
        lines = enumerate(read_text(path).split("\n"), 1)
        documents = {f"line {number}": line for number, line in lines if line.strip()}
    if not documents:
        raise ValueError(f"{path}: there are no documents here")
    return documents


def _read_folder(folder: str) -> dict[str, str]:
    documents, skipped, size = {}, [], 0
    for name in sorted(_files_under(folder)):
        path = os.path.join(folder, name)
        if not _is_document(path):
            skipped.append(name)
            continue
        data = read_bytes(path)
        size += len(data)
        check_size(folder, size)
        documents[name] = decoded(path, data)
    if skipped:
        notice(
            f"{folder}: {len(skipped)} file(s) are left out, as they are not text or are outputs"
            f" of vsem: {', '.join(skipped[:5])}"
        )
    return documents


def _files_under(folder: str) -> Iterator[str]:
    """The files that are not hidden. Links are followed, but to no folder twice, and not up."""
    waiting, seen = deque([""]), set()
    while waiting:
        inner = waiting.popleft()
        real = os.path.realpath(os.path.join(folder, inner))
        if real in seen or (inner and is_within(folder, real)):
            continue
        seen.add(real)
        for entry in sorted(os.scandir(os.path.join(folder, inner)), key=lambda entry: entry.name):
            name = os.path.join(inner, entry.name)
            if entry.name.startswith(".") or entry.name.lower() == "desktop.ini":
                continue
            if not os.path.isdir(entry):
                yield name
            elif entry.is_symlink():  # It waits, so that a folder is found by its own name first.
                waiting.append(name)
            else:
                waiting.appendleft(name)


def _is_document(path: str) -> bool:
    if not os.path.isfile(path) or is_standard_output(path):
        return False
    with open(path, "rb") as file:
        if file.read(len(ZIP)) == ZIP:  # an archive or an office document
            return False
    start = earlier.start_of(path)
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return True  # It is text, so the user must be told to save it as UTF-8.
    return not (b"\0" in start or start.startswith(b"%PDF-") or earlier.is_output(start))
