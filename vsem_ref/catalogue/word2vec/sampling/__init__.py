"""How often word2vec draws a word as noise, and how often it keeps one of its tokens."""
