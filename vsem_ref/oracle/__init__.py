"""The oracle: it asks an implementation questions and explains the answers."""
