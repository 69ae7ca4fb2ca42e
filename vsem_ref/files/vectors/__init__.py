"""Files of word vectors, dense and sparse."""
