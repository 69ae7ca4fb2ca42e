"""Bytes in and out of files, through gzip where they call for it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, cast

from vsem_ref.files.output import replacing

FileName = str | os.PathLike[str]
CHUNK = 4 << 20  # bytes


@contextmanager
def chunks(path: FileName) -> Iterator[Iterator[bytes]]:
    """A file's content, a piece at a time. It is unzipped if it starts as gzip does."""
    with open(path, "rb") as file:
        if not file.peek(2).startswith(b"\x1f\x8b"):
            yield iter(lambda: file.read(CHUNK), b"")
            return
        import gzip
        import zlib

        try:
            with gzip.open(file) as unzipped:
                yield iter(lambda: unzipped.read(CHUNK), b"")
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise ValueError(f"{path}: the gzip data is cut short or damaged ({error})") from None


@contextmanager
def writing(path: FileName) -> Iterator[BinaryIO]:
    """A file that appears whole or not at all, gzipped if its name ends in .gz."""
    with replacing(path) as file:
        if not os.fspath(path).lower().endswith(".gz"):
            yield file
            return
        import gzip

        with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as zipped:
            yield cast(BinaryIO, zipped)
