"""tf-idf, in the forms of SMART, BM25 and the libraries."""
