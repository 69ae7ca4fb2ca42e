"""A search that answers with words and their scores."""

from collections.abc import Mapping, Sequence

from vsem_ref.catalogue.search.answer_key import AnswerKey, score_in
from vsem_ref.catalogue.search.marking import Sheet
from vsem_ref.catalogue.search.ranking import Key, Question, Ranking, Scoring, Steps
from vsem_ref.formulas.vectors import Embedding, Vector
from vsem_ref.oracle.definition import Expected, WrongShape
from vsem_ref.oracle.definition.values import listed

Entries = Sequence[tuple[Key, float]]


def question(vectors: Embedding, scoring: Scoring, k: int, asked: Sequence[str]) -> Question:
    rows: Mapping[Key, Vector] = dict(vectors.items())
    return Question(rows, list(vectors).__getitem__, scoring, k, asked)


def expected(steps: Steps, question: Question, right: Entries) -> Expected:
    key = AnswerKey(steps, [Sheet(question, list(right))], read)
    return key.expected([list(entry) for entry in right])


def read(answer: object) -> list[Ranking]:
    ranking: Ranking = []
    for i, entry in enumerate(listed(answer)):
        word, score = listed(entry, 2, f"[{i}]")
        if not isinstance(word, str):
            raise WrongShape("each entry should be [word, cosine]")
        ranking.append((word, score_in(score, f"[{i}][1]")))
    return [ranking]
