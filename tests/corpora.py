"""Small corpora whose structure is known: each line draws its words from one topic."""

from pathlib import Path
from random import Random

TOPICS = [
    ["cat", "dog", "fox", "hen"],
    ["red", "blue", "green", "pink"],
    ["один", "два", "три", "пять"],
]


def topic_lines(seed, topics=TOPICS, lines=150):
    random = Random(seed)
    return [" ".join(random.choices(topics[i % len(topics)], k=6)) for i in range(lines)]


def write_corpus(name="corpus.txt", topics=TOPICS, lines=150):
    Path(name).write_text("\n".join(topic_lines(name, topics, lines)), encoding="utf-8")
    return name
