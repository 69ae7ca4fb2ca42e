"""The real data, read as the chapters of spec/ describe. Results are shared: do not change them."""

import json
from functools import cache

from tests.data import real
from vsem_ref import read_vectors, tokenise

LETTERS = r"[a-z]+(?:['-][a-z]+)*"
SKLEARN = r"\b\w\w+\b"


def text(name):
    return real(name).read_text(encoding="utf-8")


@cache
def plays(pattern=LETTERS):
    """Each play's tokens, by the name of its file."""
    files = sorted(real("shakespeare").glob("*.txt"))
    return {file.stem: tokenise(text(f"shakespeare/{file.name}"), pattern) for file in files}


def addresses(first=1790, last=2026):
    """Each State of the Union address of some years, as the tokens of its paragraphs."""
    files = [f for f in sorted(real("sotu").glob("*.txt")) if first <= int(f.name[:4]) <= last]
    texts = (text(f"sotu/{file.name}") for file in files)
    return [[tokenise(line) for line in address.split("\n") if line.strip()] for address in texts]


def paragraphs(first=1790, last=2026):
    return [paragraph for address in addresses(first, last) for paragraph in address]


@cache
def glove():
    return dict(read_vectors(real("vectors/glove.6B.50d.top20000.bin")))


def ratings(name):
    rows = [line.split("\t") for line in text(f"eval/{name}").lower().splitlines()]
    return [(row[0], row[1], float(row[2])) for row in rows if not row[0].startswith("#")]


def analogies():
    """The questions of each section."""
    sections = [part.splitlines() for part in text("eval/questions-words.txt").lower().split(": ")]
    return {lines[0]: [line.split() for line in lines[1:]] for lines in sections[1:]}


def word_list(name):
    return json.loads(text(f"bias/{name}.json").lower())


def xquad(pattern=SKLEARN):
    """The paragraphs, and each question with the number of its paragraph."""
    articles = json.loads(text("retrieval/xquad.en.json"))["data"]
    found = [paragraph for article in articles for paragraph in article["paragraphs"]]
    questions = [(qa["question"], i) for i, p in enumerate(found) for qa in p["qas"]]
    documents = [tokenise(paragraph["context"], pattern) for paragraph in found]
    return documents, [(tokenise(question, pattern), i) for question, i in questions]


def reviews(pattern=SKLEARN):
    """Training and test pairs of tokens and 1 or 0. Every fifth row is a test row."""
    train, test = [], []
    lines = text("sentiment/movieReviewSnippets_GroundTruth.txt").split("\n")
    for number, line in enumerate(lines, 1):
        _, rating, review = line.split("\t")
        if float(rating):
            pair = tokenise(review, pattern), int(float(rating) > 0)
            (train if number % 5 else test).append(pair)
    return train, test
