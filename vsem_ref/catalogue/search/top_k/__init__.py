"""The search that lists the numbers of rows, for a batch of queries: top_k."""
