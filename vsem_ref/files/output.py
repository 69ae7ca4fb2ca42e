"""Writing safely: whole files or none, never over a file that matters, and text that stays text."""

import os
import re
import shlex
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, cast

from vsem_ref.files import earlier
from vsem_ref.files.streams import FileName, split_name

STANDARD_INPUT, STANDARD_OUTPUT = 0, 1


def printable(text: str) -> str:
    """The text with control characters written as escapes, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def command_line(words: Iterable[str]) -> str:
    """A command as it is typed on this system: for a POSIX shell, or for cmd.exe."""
    return " ".join(map(quoted_for_cmd if sys.platform == "win32" else shlex.quote, words))


def quoted_for_cmd(word: str) -> str:
    """A quote is doubled, since after \\" cmd.exe would take the > of a call for a redirection."""
    if re.fullmatch(r"[\w+=:./\\-]+", word):
        return word
    pieces = (re.sub(r'(\\+)(?="|$)', r"\1\1", piece) for piece in word.split("%"))
    # %NAME% is expanded even within quotes, and can be escaped only outside them.
    return "^%".join('"' + piece.replace('"', '""') + '"' for piece in pieces)


@contextmanager
def replacing(path: FileName) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete, and otherwise vanishes.

    Standard output, for `-`, and other streams cannot be swapped, and are written as they are.
    """
    if path == "-":
        sys.stdout.flush()
        yield sys.stdout.buffer
        return
    if _is_stream(path):
        with open(path, "ab") as file:
            yield file
        return
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".vsem-{os.urandom(6).hex()}.part")
    try:
        with open(draft, "xb") as file:
            if os.path.exists(target):
                os.chmod(draft, os.stat(target).st_mode)
            yield file
        os.replace(draft, target)
    except OSError as error:
        if error.filename in (draft, None):
            error.filename = os.fspath(path)
        raise
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)


@contextmanager
def writing(path: FileName) -> Iterator[BinaryIO]:
    """The same, and gzipped if the name ends in .gz."""
    with replacing(path) as file:
        if not os.fspath(path).lower().endswith(".gz"):
            yield file
            return
        import gzip

        with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as zipped:
            yield cast(BinaryIO, zipped)


def check_output(
    output: str, *inputs: str, replaces: Callable[[bytes], bool] = earlier.is_report
) -> None:
    """Refuse an output that would lose a file, now and not after the work is done.

    An input may be a file, `FILE#NAME`, a folder, `-`, or a file that is yet to be written.
    A file that is no input may be replaced if it is empty, or if `replaces` knows how it starts.
    """
    is_an_input = ValueError(f"{output} is an input; name another file for the output")
    if any(_is_same_file(output, name) for name in inputs):
        raise is_an_input
    if output == "-":
        return
    place = output if os.path.exists(output) else os.path.dirname(os.path.realpath(output))
    if os.path.isdir(output) or not os.path.basename(output) or not os.access(place, os.W_OK):
        raise ValueError(f"{output}: no file can be written there")
    if _is_stream(output) or not os.path.exists(output) or not os.path.getsize(output):
        return
    if not replaces(earlier.start_of(output)):
        if any(is_within(output, name) for name in inputs if os.path.isdir(name)):
            raise is_an_input
        raise ValueError(
            f"{output} exists, and is not an earlier output of this command;"
            " delete it first, or name another file for the output"
        )


def is_standard_output(path: str) -> bool:
    """Whether what is printed goes to the same place, as for `-` or `/dev/stdout`."""
    try:
        return path == "-" or os.path.samestat(os.stat(path), os.stat(STANDARD_OUTPUT))
    except OSError:
        return False


def is_within(path: str, folder: str) -> bool:
    return os.path.join(os.path.realpath(path), "").startswith(
        os.path.join(os.path.realpath(folder), "")
    )


def _is_stream(path: FileName) -> bool:
    names_a_descriptor = os.path.abspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/"))
    return names_a_descriptor or (os.path.exists(path) and not os.path.isfile(path))


def _is_same_file(output: str, source: str) -> bool:
    source, _ = split_name(source)
    try:
        written = os.stat(STANDARD_OUTPUT if output == "-" else output)
        read = os.stat(STANDARD_INPUT if source == "-" else source)
    except OSError:
        return output != "-" and os.path.realpath(output) == os.path.realpath(source)
    return stat.S_ISREG(written.st_mode) and os.path.samestat(written, read)
