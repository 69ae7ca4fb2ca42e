"""What counts as a token in a corpus, and finding a typed word."""

import pytest

from vsem_ref.workflows.data.corpus import Corpus
from vsem_ref.workflows.data.lookup import Lexicon


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("我们 喜欢 空心菜 ， 和 Ong-Choi。", ["我们", "喜欢", "空心菜", "和", "ong-choi"]),
        ("私 は T恤 を 食べる。", ["私", "は", "t恤", "を", "食べる"]),
        ("我们喜欢空心菜，和 Ong-Choi。", [*"我们喜欢空心菜和", "ong-choi"]),
        ("白日依山尽 黄河入海流", list("白日依山尽黄河入海流")),
    ],
)
def test_words_that_are_split_by_spaces_stay_whole(text, tokens):
    assert Corpus({"a": text}).documents() == [tokens]


def test_a_query_is_split_as_its_corpus_is():
    assert Corpus({"a": "我们 喜欢 猫"}).tokenise("喜欢") == ["喜欢"]
    assert Corpus({"a": "我们喜欢猫"}).tokenise("喜欢 猫") == list("喜欢猫")


def test_a_word_is_found_in_any_letter_case():
    find = Lexicon(["NASA", "iPhone", "Apple", "apple", "café"]).find
    typed = ["nasa", "IPHONE", "Apple", "APPLE", "Cafe\u0301"]
    assert list(map(find, typed)) == ["NASA", "iPhone", "Apple", "apple", "café"]
