"""Code in the shapes in which people write it, with no thought of an adapter."""
