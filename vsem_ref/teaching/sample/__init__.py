"""A small, made-up corpus with patterns planted in it, for trying every command."""
