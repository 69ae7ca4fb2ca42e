"""Finding a direction of bias, removing it, and measuring it."""
