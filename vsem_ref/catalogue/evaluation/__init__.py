"""The measures of how good some vectors are, and of how good a ranking is."""
