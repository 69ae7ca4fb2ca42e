"""What the GloVe slice makes of synonyms, antonyms, forms of one lemma, and two senses."""

from tests.tools.experiments.corpora import glove
from vsem_ref import cosine, neighbours

PAIRS = {
    "synonyms": [("awful", "terrible"), ("car", "automobile"), ("fast", "quick")],
    "similar": [("cat", "dog"), ("coffee", "tea")],
    "related": [("car", "driver"), ("coffee", "cup")],
    "antonyms": [("fast", "slow"), ("buy", "sell"), ("cheap", "expensive")],
    "one lemma": [("mouse", "mice")],
    "two senses": [("mouse", "rat"), ("mouse", "keyboard"), ("rat", "keyboard")],
    "unrelated": [("car", "banana")],
}

if __name__ == "__main__":
    for relation, pairs in PAIRS.items():
        print(relation, *(f"{a}/{b} {cosine(glove()[a], glove()[b]):.2f}" for a, b in pairs))
    for word in "fast", "buy", "cheap", "cup", "apple":
        print(f"{word}:", *(other for other, _ in neighbours(glove(), word, k=3)))
