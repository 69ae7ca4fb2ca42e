"""subword-nmt, the byte-pair encoder of Sennrich, Haddow and Birch."""

from importlib.metadata import version
from io import StringIO

try:
    from subword_nmt import apply_bpe, learn_bpe
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install subword-nmt`") from None

NAME = f"subword-nmt {version('subword-nmt')}"


def bpe_merges(words: dict[str, int], limit: int) -> list[list[str]]:
    codes = StringIO()
    learn_bpe.learn_bpe([f"{word} {n}" for word, n in words.items()], codes, limit, is_dict=True)
    return [line.split(" ") for line in codes.getvalue().splitlines()[1:]]


def bpe_encode(word: str, merges: list[list[str]]) -> list[str]:
    if not merges:
        raise NotImplementedError("it exits on a file of codes without merges")
    codes = StringIO("\n".join(["#version: 0.2", *map(" ".join, merges)]))
    *pieces, last = apply_bpe.BPE(codes, separator="").segment_tokens([word])
    return [*pieces, last + "</w>"]  # It takes the mark off for printing.
