"""Reading and writing corpora, vector files and evaluation sets."""
