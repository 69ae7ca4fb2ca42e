"""A later batch, written to measure the finished oracle. It is outside the quick tests."""
