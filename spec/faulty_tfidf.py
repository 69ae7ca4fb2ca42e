"""A tf-idf with one mistake in it, to show what `vsem check` reports."""

from collections import Counter
from math import log10


def tfidf(texts):
    bags = [Counter(text.split()) for text in texts]
    df = Counter(word for bag in bags for word in bag)
    idf = {word: log10(len(texts) // n) for word, n in df.items()}
    return [{word: log10(count + 1) * idf[word] for word, count in bag.items()} for bag in bags]
