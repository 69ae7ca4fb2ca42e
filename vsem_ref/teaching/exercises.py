"""What `vsem explain` can work: the lectures' questions, and each form that arguments may take."""

import inspect
import json
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from vsem_ref.teaching import workings

Form = partial[Iterator[workings.Step]]  # a working, with an example of its arguments


class Exercise(NamedTuple):
    question: str
    forms: Sequence[Form]  # The first holds the question's numbers.
    answer: str


_SAMPLED = ["apricot", "jam", "matrix", "aardvark"]
_SAMPLING = (
    "The target apricot is (0.5, −0.2), and its real context jam is (0.3, 0.8). The negatives\n"
    "matrix and aardvark are (−0.4, 0.1) and (0.6, 0.9)."
)
_TABLE = [[442, 2], [5, 1670]]
_ROWS, _COLUMNS = ["cherry", "digital"], ["pie", "computer"]

EXERCISES = {
    "cosine": Exercise(
        "What is the cosine of king, (0.1, 0.3, 0.7), and queen, (0.2, 0.4, 0.6)?",
        [
            partial(
                workings.of_cosine, v=[0.1, 0.3, 0.7], w=[0.2, 0.4, 0.6], words=["king", "queen"]
            )
        ],
        "The cosine is near 1, so the two point almost the same way.",
    ),
    "tfidf": Exercise(
        "“Machine learning” occurs 4 times in a document of 100 words. Of the 1,000 documents\n"
        "in the corpus, 100 hold it. What is its tf-idf?",
        [
            partial(workings.of_term, count=4, document_frequency=100, documents=1000),
            partial(workings.of_corpus, documents=[["romeo", "romeo", "good"], ["good", "fool"]]),
        ],
        "It is about 0.70. The document's length plays no part.",
    ),
    "pmi": Exercise(
        "P(sunny) is 0.05, P(weather) is 0.1 and P(sunny, weather) is 0.02. What is their PMI\n"
        "with the natural logarithm, and what does it mean?",
        [
            partial(
                workings.of_probabilities,
                joint=0.02,
                word=0.05,
                context=0.1,
                base="e",
                words=["sunny", "weather"],
            ),
            partial(workings.of_tokens, together=20, word=50, context=30, tokens=1000),
            partial(workings.of_table, counts=_TABLE, rows=_ROWS, columns=_COLUMNS),
        ],
        "It is above 0, so the words are associated: they meet 4 times as often as by chance.",
    ),
    "ppmi": Exercise(
        "In a corpus of 1,000 words, data occurs 50 times, science 30 times, and the two\n"
        "together 20 times. Is their PPMI, with log2, closest to 1.5, 2.0, 3.0 or 4.0?",
        [
            partial(
                workings.of_clipped_tokens,
                together=20,
                word=50,
                context=30,
                tokens=1000,
                words=["data", "science"],
            ),
            partial(workings.of_clipped_probabilities, joint=0.02, word=0.05, context=0.1),
            partial(workings.of_clipped_table, counts=_TABLE, rows=_ROWS, columns=_COLUMNS),
        ],
        "It is closest to 4.0.",
    ),
    "svd": Exercise(
        "The rows of A count battle, good, fool and wit in As You Like It, Twelfth Night,\n"
        "Julius Caesar and Henry V. What are its two strongest directions?",
        [
            partial(
                workings.of_svd,
                matrix=[[1, 0, 7, 13], [114, 80, 62, 89], [36, 58, 1, 4], [20, 15, 2, 3]],
                k=2,
                rows=["battle", "good", "fool", "wit"],
            )
        ],
        "u1 says how common a word is. v2 sets the two comedies against the other two plays.",
    ),
    "sgns_loss": Exercise(
        f"{_SAMPLING} What is the loss?",
        [
            partial(
                workings.of_loss,
                target=[0.5, -0.2],
                positive=[0.3, 0.8],
                negatives=[[-0.4, 0.1], [0.6, 0.9]],
                words=_SAMPLED,
            )
        ],
        "Each term is near ln 2 = 0.69, the loss of a blind guess: the vectors know nothing yet.",
    ),
    "sgns_step": Exercise(
        f"{_SAMPLING} Where does a step at rate 0.1 take them?",
        [
            partial(
                workings.of_step,
                inputs=[[0.5, -0.2]],
                outputs=[[0.3, 0.8], [-0.4, 0.1], [0.6, 0.9]],
                target=0,
                positive=0,
                negatives=[1, 2],
                rate=0.1,
                words=_SAMPLED,
            )
        ],
        "Jam moves in the direction of apricot, and both negatives move against it.",
    ),
}


def with_arguments(op: str, given: Mapping[str, object]) -> Form:
    """The op's working that takes these arguments, or a ValueError that shows the right ones."""
    forms = EXERCISES[op].forms
    closest = min(forms, key=lambda form: len(_misfits(form, given)))
    if misfits := _misfits(closest, given):
        examples = "".join(f"\n  {json.dumps(form.keywords)}" for form in forms)
        raise ValueError(f"bad arguments for {op}: {'; '.join(misfits)}. For example:{examples}")
    return partial(closest.func, **given)


def _misfits(form: Form, given: Mapping[str, object]) -> list[str]:
    parameters = inspect.signature(form.func).parameters
    needed = [
        name for name, parameter in parameters.items() if parameter.default is parameter.empty
    ]
    missing = [f"{name!r} is missing" for name in needed if name not in given]
    return missing + [f"{name!r} does not belong" for name in given if name not in parameters]
