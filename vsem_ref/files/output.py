"""Writing safely: whole files or none, and outside text that cannot steer a terminal."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO


def printable(text: str) -> str:
    """The text with control characters written as escapes."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete, and otherwise vanishes."""
    if os.path.exists(path) and not os.path.isfile(path):  # A pipe or a device cannot be swapped.
        with open(path, "wb") as file:
            yield file
        return
    target = os.path.realpath(path)
    draft = f"{target}.{os.getpid()}.part"
    try:
        with open(draft, "wb") as file:
            if os.path.exists(target):
                os.chmod(draft, os.stat(target).st_mode)
            yield file
        os.replace(draft, target)
    except OSError as error:
        if error.filename == draft:
            error.filename = os.fspath(path)
        raise
    finally:
        if os.path.exists(draft):
            os.remove(draft)
