"""The searches that list words: neighbours and analogy."""
