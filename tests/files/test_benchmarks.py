"""Ratings and analogies, as people, spreadsheets, pandas and R save them."""

import pytest

from vsem_ref.files.benchmarks import read_benchmark

PAIRS = [("cat", "dog", 7.5), ("cup", "mug", 9), ("sun", "pen", 0.25)]


def table(header, row):
    """The pairs in some layout. `i` counts from 0, and `n` is a number that is no rating."""
    rows = (
        row.format(a=a, b=b, x=x, i=i, j=i + 1, n=[13, 16, 13][i])
        for i, (a, b, x) in enumerate(PAIRS)
    )
    return "\n".join([header, *rows])


@pytest.mark.parametrize(
    "text",
    [
        "# a, b\ncat\tdog\t7.5\ncup\tmug\t9\nsun\tpen\t0.25",
        "\ufeffcat dog 7.5\r\n\r\ncup  mug\t9\r\nsun pen .25\r\n",
        "cat dog 7,5\ncup mug 9\nsun pen 0,25\n",
        "My ratings;;\n;;\nWord 1;Word 2;Score\ncat;dog;7,500\ncup;mug;9\n;;\nsun;pen;0,250\n",
        '"a","b","rating"\n"cat","dog","7,5"\n"cup","mug","9"\n"sun","pen","0,25"\n',
        "a,b,score\ncat,dog,7.5\na,b,score\ncup,mug,9\nsun,pen,0.25\n",
        table(",a,b,rating", "{i},{a},{b},{x}"),
        table("score,word2,word1", "{x},{b},{a}"),
        table("", "{a}\xa0{b} {x}"),
        table("0,1,2,pos", "{a},{b},{x},n"),
        table("0,1,2", "{a},{b},{x}"),
        table('"w1" "w2" "foo"', '"{j}" "{a}" "{b}" {x}'),
        table("w1\tw2\tfoo", "{j}\t{a}\t{b}\t{x}"),
        table("Ratings from my class of 2020", "{a} {b} {x}"),
        table("Some word ratings\nfirst second value", "{a} {b} {x}"),
        table("Ratings, by my class\nfirst,second,value", "{a},{b},{x}"),
        table("a\tb\tPOS\tSimLex999\tSD(SimLex)", "{a}\t{b}\tN\t{x}\t{n}"),
        table("Word 1,Word 2,Human (mean),1,2", "{a},{b},{x},{n},{i}"),
        table("word1,word2,n_ratings,score", "{a},{b},{n},{x}"),
        table("word1,word2,rating1,rating2,mean", "{a},{b},{n},{i},{x}"),
        table("word1,word2,sim,score_se", "{a},{b},{x},{n}"),
        table("word1,pos1,word2,pos2,score", "{a},n{i},{b},v{i},{x}"),
        table("id,a,b,value", "p{i},{a},{b},{x}"),
        table("score|a|b|raters", "{x}|{a}|{b}|{n}"),
        table("", "p{i},{a},{b},{x}"),
        table("", "{j},{a},{b},{x}"),
        table("", "{a}\t{b}\tV\t{x}\tNONE"),
        table("", ",{a},{b},{x},,"),
    ],
)
def test_rated_pairs(saved, text):
    assert read_benchmark(saved(text)).pairs == PAIRS


def test_words_that_look_like_something_else(saved):
    text = 'word1 word2 1\n:) NA 2\n" mean 4\n'
    expected = [("word1", "word2", 1), (":)", "NA", 2), ('"', "mean", 4)]
    assert read_benchmark(saved(text)).pairs == expected


def test_a_missing_rating_is_counted(saved):
    ratings = read_benchmark(saved(table("a,b,score\nx,y,NA\nx,z,", "{a},{b},{x}")))
    assert ratings == (PAIRS, 2, ["a", "b", "score"])


@pytest.mark.parametrize(
    ("header", "wanted"), [("", "4"), ("a,b,x,y", "Y"), ("a,b,score,mean", "mean")]
)
def test_of_two_columns_of_numbers_the_user_chooses(saved, header, wanted):
    path = saved(table(header, "{a},{b},{n},{x}"))
    with pytest.raises(ValueError, match=r"--score-column.*: 3 .*, 4 "):
        read_benchmark(path)
    assert read_benchmark(path, wanted).pairs == PAIRS
    with pytest.raises(ValueError, match="--score-column 9 is not one of"):
        read_benchmark(path, "9")


@pytest.mark.parametrize(
    "text",
    [
        ": one\na b c d\ne f g h\n: two\ni j k l",
        "My questions\n:one\na\tb\tc\td\ne f g h\n# a comment\n: two\ni j k l",
        "\ufeffTitle,,,\r\n: one,,,\r\na,b,c,d\r\ne,f,g,h\r\n,,,\r\n:,two,,\r\ni,j,k,l\r\n",
        "one a b c d\none e f g h\ntwo i j k l",
        "word1,word2,word3,word4,level\n: one\na,b,c,d,3\ne,f,g,h,1\n: two\ni,j,k,l,3",
        "word4,word3,word2,word1\n: one\nd,c,b,a\nh,g,f,e\n: two\nl,k,j,i",
        "A,B,C,D\n: one\na,b,c,d\ne,f,g,h\n: two\ni,j,k,l",
    ],
)
def test_analogies(saved, text):
    expected = {"one": [list("abcd"), list("efgh")], "two": [list("ijkl")]}
    assert read_benchmark(saved(text)).sections == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("\n\n", "empty"),
        ("word1,word2,score\n", "expected two words"),
        ("a b 1\nc d 2\ne f\n", "line 3"),
        ("a,b,score\nc,d,high\ne,f,1\ng,h,2\n", "line 2"),
        ("a,b,#DIV/0!\nc,d,1\ne,f,2\n", "line 1"),
        ("a,b,about 6.5\nc,d,1\ne,f,2\n", "line 1"),
        (": one\na b c\nd e f g\nh i j k\n", "line 2"),
        ("a,b,1x\nc,d,1\ne,f,2\n", "line 1"),
        ("a b 1\nc d 2\ne f inf\n", "line 3"),
        ("a,b,1\nc,d,2\ne,f,7,5\n", "line 3"),
        ('a,b,1\n"c,d,2\ne,f,3\n', "line 2.*quote"),
        ('a,b,1\n"c,d,2\ne",f,3\n', "line 2"),
        ('a,b,5\nc,d,"1,200"\n', "line 2.*1.2 or 1200"),
        ("a;b;0,5\nc;d;1.200\n", "line 2.*1.2 or 1200"),
        ("a,b,score,n\nc,d,75%,3\ne,f,50%,7\n", "line 2.*75%"),
        ("a b c d\ne f g\nh i j k\n", "line 2"),
        ("a b c d 5\ne f g h 3\n", "more than two columns"),
        ("a b c d 5\na b g h 3\n", "more than two columns"),
        pytest.param(f"a\tb\t{'1' * 500_000}x\nc\td\t3\ne\tf\t4\n", "line 1", id="a long cell"),
    ],
)
def test_flaws_are_named(saved, text, said):
    with pytest.raises(ValueError, match=f"set.txt.*{said}"):
        read_benchmark(saved(text))


def test_no_line_is_passed_over_in_silence(saved, notices):
    assert read_benchmark(saved(table("love,sex", "{a},{b},{x}"))).pairs == PAIRS
    assert "line 1: 'love sex' is taken for a title" in notices()
