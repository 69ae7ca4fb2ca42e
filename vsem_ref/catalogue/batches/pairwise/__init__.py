"""pairwise_cosine."""
