"""The cosine, of two vectors and of two batches. Every op that is built on it has its guards."""
