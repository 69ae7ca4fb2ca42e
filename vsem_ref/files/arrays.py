"""Matrices in Matrix Market's, NumPy's and SciPy's formats. It needs the `audit` extra."""

import io
import re
import zipfile
import zlib

import numpy as np
import scipy.io
import scipy.sparse
from numpy.typing import NDArray
from scipy.sparse import coo_array

from vsem_ref.files.streams import check_size, read_text, split_name

MAX_SIDE, MAX_CELLS = 10**7, 10**8  # Cells that a sparse file leaves out do not count.
MOST_BYTES = 40 * MAX_CELLS  # A stored cell takes at most that much text.

_REAL = r"[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|nan|inf|infinity)"
_ENTRIES = {  # What a line holds, by the words of the banner that say so.
    "coordinate pattern": (r"\d+[ \t]+\d+", "a row and a column"),
    "coordinate": (rf"\d+[ \t]+\d+[ \t]+{_REAL}", "a row, a column and a real number"),
    "array": (_REAL, "a real number"),
}


def read_array(source: str) -> coo_array:
    """A list of numbers becomes one row. `FILE.npz#NAME` is one of several arrays."""
    path, name = split_name(source)
    is_numpy = path.lower().endswith((".npy", ".npz"))
    market = b"" if is_numpy else _market_text(source)
    try:
        matrix = _numpy(path, name) if is_numpy else _market(market)
        if matrix.ndim != 2 or matrix.dtype.kind not in "biuf":
            raise ValueError("it is not a matrix of real numbers")
        stored = coo_array(matrix.astype(float))
        stored.sum_duplicates()
        return stored
    except (ValueError, EOFError, OverflowError, KeyError, zipfile.BadZipFile, zlib.error) as error:
        raise ValueError(f"{path}: {str(error).removeprefix(f'{path}: ')}") from None


def _check_shape(shape: tuple[int, ...], stored: int) -> None:
    if not (0 < min(shape) <= max(shape) <= MAX_SIDE and stored <= MAX_CELLS):
        raise ValueError(
            f"it is {' × '.join(f'{side:,}' for side in shape)}; an audit takes 1 to {MAX_SIDE:,}"
            f" rows and columns, and up to {MAX_CELLS:,} stored cells"
        )


def _numpy(path: str, name: str) -> NDArray[np.generic] | coo_array:
    if path.lower().endswith(".npz"):
        with zipfile.ZipFile(path) as packed:
            check_size(path, sum(part.file_size for part in packed.infolist()), MOST_BYTES)
        with np.load(path) as archive:
            if "format" in archive.files:
                return _scipy(path)
            if name not in archive.files and (name or len(archive.files) != 1):
                listed = ", ".join(archive.files)
                raise ValueError(f"name one of its arrays, as in {path}#NAME; it has {listed}")
            loaded = archive[name or archive.files[0]]
    else:
        loaded = np.lib.format.open_memmap(path, mode="r")
    array = np.atleast_2d(loaded)
    _check_shape(array.shape, array.size)
    return array


def _scipy(path: str) -> coo_array:
    matrix = scipy.sparse.load_npz(path)
    _check_shape(matrix.shape, matrix.data.size)
    if hasattr(matrix, "check_format"):  # SciPy trusts the indices, and can crash on wrong ones.
        matrix.check_format(full_check=True)
    return matrix.tocoo().reshape(1, -1) if matrix.ndim == 1 else matrix.tocoo()


def _market(text: bytes) -> NDArray[np.generic] | coo_array:
    height, width, stored, *_ = scipy.io.mminfo(io.BytesIO(text))
    _check_shape((height, width), stored)
    return scipy.io.mmread(io.BytesIO(text))


def _market_text(path: str) -> bytes:
    """Text that SciPy reads rightly.

    It reads only as much of a line as it expects, so that `1,5` is 1, and in a file of integers so
    is `1.5`. It can also crash on a last line without its end.
    """
    banner, _, body = read_text(path, MOST_BYTES).strip().partition("\n")
    banner = re.sub(r"(?i)(unsigned-)?integer", "real", banner)
    kind = next((kind for kind in _ENTRIES if kind in " ".join(banner.lower().split())), None)
    sizes = re.search(r"(?m)^[ \t]*[^%\s].*", body)
    if not kind or not sizes:
        raise ValueError(f"{path}, line 1: expected the banner and the sizes of Matrix Market")
    entry, expected = _ENTRIES[kind]
    flawed = re.compile(rf"(?im)^(?![ \t]*+(?:{entry})?[ \t]*$).+")
    if wrong := flawed.search(body, sizes.end()):
        line = body.count("\n", 0, wrong.start()) + 2
        raise ValueError(f"{path}, line {line}: expected {expected}, not {wrong[0][:40]!r}")
    return f"{banner}\n{body}\n".encode()
