"""`vsem explain`."""

import pytest

from vsem_ref.teaching.workings import WORKINGS


@pytest.mark.parametrize("op", WORKINGS)
def test_explain_ends_in_the_lectures_figure(vsem, op):
    figures = {
        "cosine": "0.974245",
        "tfidf": "0.227645",
        "pmi": "3.73697",
        "ppmi": "3.73697",
        "svd": "44.7034",
        "sgns_loss": "2.04229",
        "sgns_step": "(0.501086, -0.211949)",
    }
    assert f"= {figures[op]}\n" in vsem("explain", op).out
    assert vsem("explain", op, "--format=json").json["steps"]


@pytest.mark.parametrize(
    ("arguments", "said"), [("{", "bad arguments"), ('{"v": [0], "w": [1]}', "zero vector")]
)
def test_bad_arguments(vsem, arguments, said):
    done = vsem("explain", "cosine", arguments)
    assert done.status == 2 and said in done.err
