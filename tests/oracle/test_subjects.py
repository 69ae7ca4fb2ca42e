"""Implementations that were written without sight of the oracle get the verdicts they deserve."""

import shutil

import pytest

from tests import implementations
from tests.data import ROOT
from vsem_ref.oracle import in_process

implementations.load()
NODE = ROOT / "tests" / "implementations" / "node"
NAMED = {  # a sample; `python -m tests.tools.experiments.subjects` lists them all
    "cosine/int8_dot": "integer-overflow",
    "cosine/large_guard": "large-guard",
    "cosine/shared_entries_only": "shared-keys-only",
    "tfidf/spark_integer_ratio": "integer-division",
    "tfidf/occurrences_as_df": "collection-frequency",
    "tfidf/constructor_is_nan": "reserved-word",
    "pmi/smoothing_not_rescaled": "smoothing-not-normalised",
    "pmi/square_table_wrong_axis": "marginals-swapped",
    "svd/divides_by_zero_value": "zero-singular-value",
    "svd/sign_rule_on_one_side": "signs-do-not-match",
    "sgns_loss/negatives_merged": "negatives-merged",
    "sgns_step/repeated_output_lost": "repeated-row-overwritten",
    "cbow_step/word2vec_c_whole_error": "cbow-undivided-gradient",
    "neighbours/query_masked_not_removed": "query-words-masked",
    "neighbours/ties_collapse": "tied-words-lost",
    "procrustes/null_space_dropped": "null-space-dropped",
    "svd/ties_repeat_a_vector": "tied-vectors-not-orthogonal",
    "analogy/unit_offset_reversed": "offset-reversed",
    "weat/accumulators_not_reset": "accumulator-not-reset",
    "equalise/one_orientation_only": "one-orientation-only",
}


def each(subjects):
    return pytest.mark.parametrize("subject", subjects, ids=lambda subject: subject.name)


def checked(subject, conventions=None, seed=0):
    declared = {subject.op: conventions or subject.conventions}
    return in_process.report({subject.op: subject.function}, declared, seed).results[0]


@each(implementations.SOUND)
def test_sound(subject):
    assert checked(subject).verdict == "conforms"


@each(implementations.VARIANTS)
def test_a_variant_differs_and_once_pinned_conforms_on_another_seed(subject):
    result = checked(subject)
    assert result.verdict == "differs" and not result.findings
    assert checked(subject, result.conventions, seed=7).verdict == "conforms"


@each(implementations.FAULTY)
def test_faulty(subject):
    result = checked(subject)
    assert result.verdict == "faulty" and not result.passes
    assert all(finding.message for finding in result.findings)
    if subject.name in NAMED:
        assert [finding.cause for finding in result.findings] == [NAMED[subject.name]]


def test_the_sample_exists():
    assert NAMED.keys() <= {subject.name for subject in implementations.FAULTY}


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
@pytest.mark.parametrize("file", sorted(NODE.iterdir()), ids=lambda file: file.name)
def test_node(vsem, file):
    verdicts = {op["verdict"] for op in vsem("check", "--format=json", file).json["ops"].values()}
    assert verdicts == {"conforms" if file.stem == "sound" else "faulty"}
