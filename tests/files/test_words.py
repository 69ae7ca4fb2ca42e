"""Word lists."""

import pytest

from vsem_ref.files.words import read_pairs, read_words

WORDS, PAIRS = ["nurse", "poet", "police officer"], [["she", "he"], ["her", "his"]]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffnurse\r\n\r\npoet\r\npolice officer",
        "# jobs, some\nnurse,\npoet,\npolice officer,\n",
        "nurse, poet, police officer\n",
        "nurse\npoet;police officer\n",
        "My jobs\nWord\nnurse\npoet\npolice officer\n",
        "0\nnurse\npoet\npolice officer\n",
        ",0\n0,nurse\n1,poet\n2,police officer\n",
        ",job\n7,nurse\n1,poet\n2,police officer\n",
        '"x"\n"nurse"\n"poet"\n"police officer"\n',
        '"x"\n"1" "nurse"\n"2" "poet"\n"3" "police officer"\n',
        '"","x"\n"1","nurse"\n"2","poet"\n"3","police officer"\n',
        "kind;word;count\nwork;nurse;3\nart;poet;1\nwork;police officer;2\n",
        "nurse\t0.5\npoet\t0.1\npolice officer\t-1\n",
        '[["nurse", 0.5], "poet", "police officer"]',
    ],
)
def test_words(saved, text):
    assert read_words(saved(text)) == WORDS


@pytest.mark.parametrize(
    "words",
    [["nurse", "word", "poet"], ["fire fighter", "taxi driver"], ["a", "route 66"], ['"', "#tag"]],
)
def test_entries_that_look_like_something_else(saved, words):
    assert read_words(saved("\n".join(words))) == words


@pytest.mark.parametrize(
    "text",
    [
        "she he\r\n\r\nher,his",
        "she: he\nher:his\n",
        "she\the\nher\this\n",
        "My pairs,\nshe,he\nher,his\n",
        "Values,\nword2,word1\nhe,she\nhis,her\n",
        "word1,word2\nshe,he\nher,his\n",
        ",female,male\n0,she,he\n1,her,his\n",
        '"V1" "V2"\n"1" "she" "he"\n"2" "her" "his"\n',
    ],
)
def test_pairs(saved, text):
    assert read_pairs(saved(text)) == PAIRS


def test_lists_on_the_command_line_and_in_json(saved):
    saved('{"x": [["she", "he", 0.5], ["her", "his"]]}', "w.json")
    assert read_pairs("she: he, her:his") == read_pairs("w.json#x") == PAIRS
    assert read_words("w.json#x") == read_words("she,he , her,his,") == [*PAIRS[0], *PAIRS[1]]


def test_the_user_is_told_how_a_first_line_was_taken(saved, notices):
    assert (
        read_words(saved("word\nnurse\nword")) == ["nurse", "word"] and "header 'word'" in notices()
    )
    assert len(read_pairs(saved("female,male\nshe,he\n", "p.csv"))) == 2
    assert "'female male' is part of the list" in notices()


@pytest.mark.parametrize(
    ("text", "said"),
    [("", "empty"), ('{"a": []}', "#NAME; it has a"), ("[[1]]", "a word"), ('["a"', "not JSON")],
)
def test_flaws_are_named(saved, text, said):
    with pytest.raises(ValueError, match=f"set.txt.*{said}"):
        read_words(saved(text))


def test_a_file_that_is_absent_is_no_word(saved):
    with pytest.raises(FileNotFoundError):
        read_words("jobs.csv")
