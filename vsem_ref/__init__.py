"""The reference for vector semantics. Every op is a function here."""
