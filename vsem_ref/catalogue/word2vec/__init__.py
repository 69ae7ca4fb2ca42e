"""word2vec: its two ways of sampling, its loss, its steps, and a whole trainer."""
