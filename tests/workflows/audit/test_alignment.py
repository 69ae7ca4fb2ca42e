"""Files in another order, the other way round, or with an idf from elsewhere."""

import numpy as np
import pytest
from sklearn.preprocessing import normalize

from tests.workflows.audit.pipelines import (
    SCIKIT_LEARN,
    Named,
    audited,
    causes,
    counts,
    differences,
    lectures,
    named,
    notes,
    ppmi,
    run,
    saved,
    scikit_learns,
)


@pytest.mark.parametrize("width", [30, 20], ids=["oblong", "square"])
@pytest.mark.parametrize(
    "of_counts, of_weights, said",
    [
        (np.transpose, np.transpose, "terms in both files"),
        (np.asarray, np.transpose, "documents in the counts, and terms in the weights"),
        (np.transpose, np.asarray, "terms in the counts, and documents in the weights"),
    ],
)
def test_terms_in_rows(width, of_counts, of_weights, said):
    table = counts(20, width)
    result = audited("tfidf", of_counts(table), of_weights(scikit_learns(table)))
    assert differences(result) == SCIKIT_LEARN and said in notes(result)


def test_a_wrong_cell_is_shown_where_the_file_of_weights_has_it():
    table = counts()
    weights = lectures(table)
    weights[3, 7] += 1e-9
    shuffled = named(weights).T.shuffled()
    result = audited("tfidf", named(table)._replace(index_name="doc_id"), shuffled)
    (finding,) = result["findings"]
    row, column = list(shuffled.rows).index("term7"), list(shuffled.columns).index("doc3")
    assert finding["args"] == {
        "row": row,
        "row_name": "term7",
        "column": column,
        "column_name": "doc3",
        "count": table[3, 7],
    }
    assert finding["cases"] == [f"column-{column}"] and "'term7'" in finding["detail"]
    assert "by name, in another order" in notes(result)


def test_names_on_the_wrong_columns_are_not_excused_by_position():
    weights = named(lectures(counts()))
    result = audited("tfidf", named(counts()), weights._replace(columns=weights.columns[::-1]))
    assert result["verdict"] == "faulty" and "the right names" in result["findings"][0]["fix"]


def test_names_that_are_all_in_another_letter_case_are_matched():
    weights = named(lectures(counts())).shuffled()
    capitals = weights._replace(columns=[name.upper() for name in weights.columns])
    assert audited("tfidf", named(counts()), capitals)["verdict"] == "conforms"


def test_names_that_agree_in_part_are_refused():
    weights = named(lectures(counts(20, 20)))
    weights.columns[4] = "TERM4"
    done = run("tfidf", named(counts(20, 20)), weights)
    assert done.status == 2 and "'term4'" in done.err and "'TERM4'" in done.err


def test_a_repeated_name_cannot_be_put_in_order():
    table, weights = named(counts()), named(lectures(counts()))
    table.rows[1] = weights.rows[1] = "doc0"
    assert run("tfidf", table, weights).status == 0
    assert "'doc0' is there more than once" in run("tfidf", table, weights.shuffled()).err


def test_unrelated_names_and_mere_numbers_go_by_position():
    table = named(counts())
    weights = Named(lectures(counts()), range(20), [f"w{j}" for j in range(30)])
    assert "as no name is shared" in notes(result := audited("tfidf", table, weights))
    assert result["verdict"] == "conforms"
    shuffled_index = table._replace(rows=range(19, -1, -1))
    assert audited("tfidf", shuffled_index, weights)["verdict"] == "conforms"


def test_normalising_the_wrong_axis_is_not_taken_for_terms_in_rows():
    table = counts(8, 10, tokens=12)
    result = audited("tfidf", table, normalize(scikit_learns(table, norm=None), axis=0))
    assert causes(result) == ["norm-on-wrong-axis"]


def test_a_transposed_ppmi_passes_unless_that_hides_alpha_on_the_words():
    table, alpha = counts(20, 20), ["--alpha=0.75"]
    assert audited("ppmi", table, ppmi(table, 0.75).T, options=alpha)["verdict"] == "conforms"
    assert audited("ppmi", table.T, ppmi(table, 0.75), options=alpha)["verdict"] == "conforms"
    table += table.T
    assert causes(audited("ppmi", table, ppmi(table, 0.75).T, options=alpha)) == ["alpha-on-words"]


@pytest.fixture
def train():
    table = counts(15, seed=1)
    table[:, 25:] = 0
    return table


def test_scikit_learns_idf_from_another_corpus(train):
    weights, fit = named(scikit_learns(counts(), train)), ["--fit", saved("fit", train)]
    result = audited("tfidf", named(counts()), weights.shuffled(), options=fit)
    assert differences(result) == SCIKIT_LEARN
    assert "lack 5 of the terms, which have a df of 0" in notes(result)
    unfitted = audited("tfidf", counts()[:3], weights.values[:3])
    assert "--fit" in unfitted["findings"][0]["fix"]


def test_a_fitting_corpus_with_a_vocabulary_of_its_own(train):
    idfs = np.append(np.log10(15 / (train[:, :25] > 0).sum(0)), [0] * 5)
    fit = ["--fit", saved("fit", named(train[:, :25]).T.shuffled())]
    result = audited("tfidf", named(counts()), np.log10(counts() + 1) * idfs, options=fit)
    assert result["verdict"] == "conforms" and "which weigh nothing" in notes(result)
    assert "--fit needs the terms" in run("tfidf", counts(), counts(), options=fit).err


def test_gensims_corpora_as_it_exports_them(train):
    gensim = pytest.importorskip("gensim")
    old, new = (list(gensim.matutils.Dense2Corpus(table.T)) for table in (train, counts()))
    corpora = old, new, gensim.models.TfidfModel(old)[new]
    fit, table, weights = (gensim.matutils.corpus2csc(c, num_terms=30) for c in corpora)
    result = audited("tfidf", table, weights, options=["--fit", saved("fit", fit)])
    assert differences(result) == {"tf": "raw", "idf_base": "2", "norm": "l2"}
