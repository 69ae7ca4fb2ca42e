"""The ops on a batch of rows, and what they share with the searches."""
