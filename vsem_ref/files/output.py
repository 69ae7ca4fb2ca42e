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
    stream = os.path.abspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/"))
    if stream or (os.path.exists(path) and not os.path.isfile(path)):  # It cannot be swapped.
        with open(path, "ab") as file:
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


def check_output(output: str, *inputs: str) -> None:
    """Fail now and not after the work is done, and never write over an input."""
    exists = os.path.exists(output)
    if os.path.isdir(output) or not os.access(
        output if exists else os.path.dirname(output) or ".", os.W_OK
    ):
        raise ValueError(f"{output}: no file can be written there")
    if os.path.isfile(output) and any(
        os.path.isfile(x) and os.path.samefile(output, x) for x in inputs
    ):
        raise ValueError(f"{output} is an input; name another file for the output")
