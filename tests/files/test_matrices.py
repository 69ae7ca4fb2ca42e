"""Matrices, with the names of their rows and columns."""

import tracemalloc

import numpy as np
import pytest
import scipy.sparse

from vsem_ref.files.matrices import read_counts_and_weights, read_matrix

BANNER = "%%MatrixMarket matrix coordinate real general\n"
VALUES = [[4, 2.5], [3, 0]]


def whole(matrix):
    return matrix.toarray().tolist(), matrix.rows, matrix.columns


@pytest.mark.parametrize(
    ("text", "rows", "columns"),
    [
        ("4,2.5\n3,0\n", None, None),
        ("# made by savetxt\n4 2.5e+00\n\n3 0", None, None),
        ("4 2,5\n3 0", None, None),
        ("4;2,500;\n3;0,0;\n", None, None),
        ("a,b\n4,2.5\n3,0\n", None, ["a", "b"]),
        ("0,1\n4,2.5\n3,0\n", None, ["0", "1"]),
        ("#x,4,2.5\ny,3,0\n", ["#x", "y"], None),
        ("\ufeffTitle;;\r\n;a;b\r\nx;4;2,5\r\ny;3;0\r\n", ["x", "y"], ["a", "b"]),
        (",0,1\n0,4,2.5\n1,3,0\n", ["0", "1"], ["0", "1"]),
        (",1990,nan\n7,4,2.5\n2,3,0\n", ["7", "2"], ["1990", "nan"]),
        ("doc_id,a,b\n10,4,2.5\n11,3,0\n", ["10", "11"], ["a", "b"]),
        ("a,b,play\n4,2.5,x\n3,0,y\n", ["x", "y"], ["a", "b"]),
        ("a,b,doc_id\n4,2.5,0.0\n3,0,1.0\n", ["0.0", "1.0"], ["a", "b"]),
        ("document,a,b\n0,4,2.5\n1,3,0\n", ["0", "1"], ["a", "b"]),
        ("Unnamed: 0,a,b\n0,4,2.5\n1,3,0\n", ["0", "1"], ["a", "b"]),
        ("term\t1990\t2000\nx\t4\t2.5\ny\t3\t0\n", ["x", "y"], ["1990", "2000"]),
        ('"a" "b"\n"1" 4 2.5\n"2" 3 0\n', ["1", "2"], ["a", "b"]),
        ("a\tb\nx\t4\t2.5\ny\t3\t0\n", ["x", "y"], ["a", "b"]),
        ('"","V1","V2"\n"1",4,2.5\n"2",3,0\n', ["1", "2"], ["V1", "V2"]),
    ],
)
def test_tables(saved, text, rows, columns):
    assert whole(read_matrix(saved(text))) == (VALUES, rows, columns)


@pytest.mark.parametrize("text", ["5\n0.5\n", "0\n5\n0.5\n", ",0\n0,5\n1,0.5", '"x"\n5\n0.5\n'])
def test_a_list_of_values(saved, text):
    assert read_matrix(saved(text)).toarray().tolist() == [[5], [0.5]]


def test_numbers_that_are_not_finite_are_kept_for_the_audit(saved):
    values = read_matrix(saved("1,NA,2,3\nnan,-Inf,4,5\n")).toarray()
    np.testing.assert_equal(values, [[1, np.nan, 2, 3], [np.nan, -np.inf, 4, 5]])


@pytest.mark.parametrize(
    ("top", "left", "rows", "columns"),
    [
        ("year,a,b,c\n", ["1790,", "1791,", "1795,"], ["1790", "1791", "1795"], list("abc")),
        ("year,0,1,2\n", ["7,", "8,", "9,"], list("789"), list("012")),
        ("1990,2000,2010\n", [""] * 3, None, ["1990", "2000", "2010"]),
        ("play,7,8,9\n", ["x,", "y,", "z,"], list("xyz"), list("789")),
    ],
)
def test_numbers_that_both_files_share_are_names(saved, top, left, rows, columns):
    counts = [[1, 0, 2], [0, 3, 1], [5, 1, 1]]
    weights = [[x / 4 for x in row] for row in counts]
    for name, values in ("c", counts), ("w", weights):
        lines = (start + ",".join(map(str, row)) for start, row in zip(left, values))
        saved(top + "\n".join(lines), name)
    found = list(map(whole, read_counts_and_weights("c", "w")))
    assert found == [(counts, rows, columns), (weights, rows, columns)]


@pytest.mark.parametrize(
    "text",
    [
        ",a,b\nx,4,2.5\ny,3,0\nTotal,7,2.5\n",
        ",a,b\nx,4,2.5\ny,3,0\n,7,2.5\n",
        "term,a,b,SUM\nx,4,2.5,6.5\ny,3,0,3\n",
        "term;a;b;Grand Total\nx;4;2,5;6,5\ny;3;0;3\nGrand Total;7;2,5;9,5\n",
    ],
)
def test_totals_are_left_out(saved, text):
    with pytest.warns(match="sums the others"):
        assert whole(read_matrix(saved(text))) == (VALUES, ["x", "y"], ["a", "b"])


@pytest.mark.parametrize("last", ["total,7,1", "z,7,2.5", "total,NA,2.5"])
def test_a_total_needs_both_its_name_and_its_sums(saved, last):
    assert len(read_matrix(saved(f",a,b\nx,4,2.5\ny,3,0\n{last}\n")).rows) == 3


def test_a_row_of_counts_may_equal_the_header(saved):
    assert whole(read_matrix(saved("0,1\n2,0\n0,1\n"))) == ([[2, 0], [0, 1]], None, ["0", "1"])


def test_counts_that_start_like_a_header(saved):
    counts, _ = read_counts_and_weights(saved("0,1,2\n3,0,1\n", "c"), saved("0,.5,.7\n1,0,0", "w"))
    assert whole(counts) == ([[0, 1, 2], [3, 0, 1]], None, None)


@pytest.mark.parametrize("kind", ["csr", "csc", "coo", "dia", "bsr"])
def test_scipy_files(saved, kind):
    scipy.sparse.save_npz("m.npz", scipy.sparse.csr_matrix(VALUES, dtype="f4").asformat(kind))
    assert whole(read_matrix("m.npz")) == (VALUES, None, None)


def test_numpy_files(saved):
    np.save("s.npy", [2, 1]), np.savez("one.npz", VALUES), np.savez("two.npz", u=VALUES, s=[2, 1])
    assert whole(read_matrix("s.npy"))[0] == whole(read_matrix("two.npz#s"))[0] == [[2, 1]]
    assert whole(read_matrix("one.npz"))[0] == VALUES
    with pytest.raises(ValueError, match="#NAME; it has u, s"):
        read_matrix("two.npz")


def test_a_scipy_file_whose_indices_are_out_of_range(saved):
    np.savez("m.npz", format=b"csr", shape=[1, 2], data=[1.0], indices=[10**6], indptr=[0, 1])
    with pytest.raises(ValueError, match=r"m\.npz"):
        read_matrix("m.npz")


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff{BANNER}% mine\r\n1 2 2   \r\n1 1 1e3\r\n1 2 1.5 ",
        BANNER.replace("real", "integer") + "1 2 2\n1 1 1e3\n1 2 1.5\n",
        BANNER.replace("coordinate", "array") + "1 2\n1000\n1.5\n",
    ],
)
def test_matrix_market(saved, text):
    assert read_matrix(saved(text, "m.mtx")).toarray().tolist() == [[1000, 1.5]]


def test_a_vast_matrix_with_one_entry_is_small(saved):
    path = saved(f"{BANNER}10000000 10000000 1\n5 7 1\n", "m.mtx")
    read_matrix(path)  # SciPy imports its reader now.
    tracemalloc.start()
    counts, _ = read_counts_and_weights(path, path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert counts.values.shape == (10**7, 10**7) and peak < 10**7


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("m.csv", "1,2\n3\n4,5", "line 2"),
        ("m.csv", "1,2\n3,x\n4,5", "line 2"),
        ("m.csv", "1,2,3\n3,,4\n4,5,6", "line 2"),
        ("m.csv", "1,2\n3,1e999\n4,5", "line 2"),
        ("m.csv", "1,2\n3,1.2.3\n4,5", "line 2"),
        ("m.csv", "1,2\n3,1_0\n4,5", "line 2"),
        ("m.csv", 'a,b\n3,"1,200"\n4,5', "1.2 or 1200"),
        ("m.csv", "a;b\n3;1.200\n4;5", "1.2 or 1200"),
        ("m.csv", "a\tb\n3\t1,200\n4\t0.5", "1.2 or 1200"),
        *((f"m.{ending}", "junk", "") for ending in ("csv", "npy", "npz", "mtx")),
        *(("m.mtx", f"{BANNER}1 1 1\n1 1 {x}", "line 3") for x in ("1,5", "1.5e", "", "1 5")),
        ("m.mtx", f"{BANNER}99999999999 2 1\n1 1 1\n", "an audit takes"),
    ],
)
def test_flaws_are_named(saved, name, text, said):
    with pytest.raises(ValueError, match=f"{name}.*{said}"):
        read_matrix(saved(text, name))
