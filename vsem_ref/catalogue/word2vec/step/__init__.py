"""One gradient step. An SGNS step is a CBOW step with one word of context."""
