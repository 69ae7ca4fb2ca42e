"""The SVD, and the two ops built on it. Many answers are right, so properties are checked."""
