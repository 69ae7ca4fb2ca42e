"""A second batch of production bugs and sound batched code, by another author."""
