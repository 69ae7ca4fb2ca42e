"""The ops that slide a window: co-occurrence and n-grams."""
