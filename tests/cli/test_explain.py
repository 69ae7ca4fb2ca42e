"""`vsem explain`."""

import json
import re

import pytest

from tests.conftest import Outcome
from tests.formulas.support import close
from vsem_ref import catalogue
from vsem_ref.cli.main import main
from vsem_ref.oracle.definition.listing import cases
from vsem_ref.oracle.reports.rerun import LONGEST_BY_HAND
from vsem_ref.teaching.exercises import EXERCISES


@pytest.fixture
def explain(capsys):
    def run(op, given=None, *options):
        typed = [given if isinstance(given, str) else json.dumps(given)]
        status = main(["explain", op, *(typed if given is not None else []), *options])
        return Outcome(status, *capsys.readouterr())

    return run


def values(explain, op, given):
    return {
        step["name"]: step["value"] for step in explain(op, given, "--format=json").json["steps"]
    }


@pytest.mark.parametrize(
    ("op", "line"),
    [
        ("cosine", "cos(king, queen) = 0.56 / (0.768115 × 0.748331) = 0.974245"),
        ("tfidf", "tf-idf = 0.69897 × 1 = 0.69897"),
        ("pmi", "PMI(sunny, weather) = ln(4) = 1.38629"),
        ("ppmi", "PMI(data, science) = log2(13.3333) = 3.73697"),
        ("svd", "= 44.7034"),
        ("sgns_loss", "= 2.04229"),
        ("sgns_step", "= (0.501086, -0.211949)"),
    ],
)
def test_the_lectures_questions_end_in_their_figures(explain, op, line):
    said = explain(op).out
    assert f"{line}\n" in said and said.startswith(EXERCISES[op].question)
    assert not re.search(r"\b[wc]\d", said)


@pytest.mark.parametrize("op", EXERCISES)
def test_the_json_has_its_released_shape_and_its_arguments_can_be_given_back(explain, op):
    for given in [None, *(form.keywords for form in EXERCISES[op].forms)]:
        found = explain(op, given, "--format=json").json
        assert list(found) == ["formula", "args", "steps"]
        assert {tuple(step) for step in found["steps"]} == {("name", "working", "value")}
        assert explain(op, found["args"], "--format=json").json == found


@pytest.mark.parametrize("name", [name for name in catalogue.NAMES if name in EXERCISES])
def test_it_takes_what_a_report_prints(explain, name):
    op = catalogue.find(name)
    small = [case.args for case in cases(op, seed=0, quick=True)]
    printed = [x for x in small if len(json.dumps(x)) <= LONGEST_BY_HAND and op.accepts(x)]
    assert op.explained and len(printed) > 20
    for args in printed:
        done = explain(name, args)
        assert done.status == 0 and "nan" not in done.out.split(), (args, done.err)


def test_a_table_has_the_functions_defaults_and_takes_labels(explain):
    table = {"counts": [[20, 30], [10, 940]]}
    assert close(values(explain, "pmi", table)["PMI(row 0, column 0)"], 3.736965594166206)
    assert close(values(explain, "ppmi", table)["PPMI"][0], [3.736965594166206, 0])
    labelled = {"counts": [[99, 1]], "alpha": 0.75, "rows": ["a"], "columns": ["the", "pie"]}
    assert close(values(explain, "pmi", labelled)["P(pie)"], 0.03087819939201608)
    assert "1^0.75 / 32.3853 = 0.0308782" in explain("pmi", labelled).out


def test_a_pair_that_avoids_each_other_is_clipped(explain):
    for given in (
        {"joint": 0.125, "word": 0.5, "context": 0.5},
        {"together": 1, "word": 4, "context": 4, "tokens": 8},
    ):
        found = values(explain, "ppmi", given)
        assert (found["PMI(word, context)"], found["PPMI"]) == (-1, 0)
    never = values(explain, "pmi", {"joint": 0, "word": 0.5, "context": 0.5})
    assert never["PMI(word, context)"] == "-Infinity"


def test_the_power_steps_turn_towards_the_answer_even_from_a_poor_row(explain):
    found = values(explain, "svd", {"matrix": [[2, 0], *[[0, 1]] * 36], "k": 1})
    assert close(found["v1"], [0, 1]) and close(found["v after step 3"], [0, 1], 0.01)


def test_a_row_that_is_drawn_twice_moves_twice(explain):
    given = {"inputs": [[1]], "outputs": [[0], [0]], "target": 0, "positive": 0, "rate": 1}
    said = explain("sgns_step", given | {"negatives": [1, 1]}).out
    assert "new negative 0 and negative 1 = (0) − 1 × 0.5 × (1) − 1 × 0.5 × (1) = (-1)" in said


def test_labels_stay_text(explain):
    said = explain("cosine", {"v": [1], "w": [1], "words": ["\x1b[2J", "a\nb"]}).out
    assert "cos(\\x1b[2J, a\\nb)" in said and "\x1b" not in said


@pytest.mark.parametrize(
    ("op", "given", "said"),
    [
        ("cosine", "{", "not JSON"),
        ("cosine", "", "not JSON"),
        ("cosine", [1], "must be a JSON object"),
        ("cosine", {"v": [1]}, "'w' is missing"),
        ("cosine", {"v": [0], "w": [1]}, "zero vector"),
        ("cosine", {"v": [1e200], "w": [1e200]}, "rescale"),
        ("cosine", {"v": [1], "w": [1], "words": "ab"}, "words must be a list"),
        ("tfidf", {"documents": 3}, "documents must be a list"),
        ("tfidf", {"count": 4, "documents": 9}, "'document_frequency' is missing"),
        ("pmi", {"counts": [[1]], "aplha": 1}, "'aplha' does not belong"),
        ("pmi", {"counts": [[1]], "rows": ["a", "b"]}, "rows has length 2, but 1 is needed"),
        ("pmi", {"counts": [[1]], "base": "ln"}, 'a number or "e"'),
        ("pmi", {"counts": [[1e200]], "alpha": 2}, "too large"),
        ("pmi", {"joint": "1", "word": 1, "context": 1}, "joint must be a finite number"),
    ],
)
def test_bad_arguments(explain, op, given, said):
    done = explain(op, given)
    assert (done.status, done.out) == (2, "") and said in done.err


def test_a_sigmoid_that_rounds_to_zero_is_not_shown_as_a_logarithm_of_zero(explain):
    said = explain("sgns_loss", {"target": [10], "positive": [-100], "negatives": []}).out
    assert "= −ln σ(-1000) = 1000\n" in said
