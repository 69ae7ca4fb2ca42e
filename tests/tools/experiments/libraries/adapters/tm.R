ops <- list(
  tfidf = function(documents) {
    corpus <- Corpus(VectorSource(vapply(as_tokens(documents), paste, "", collapse = " ")))
    # By default it leaves out words of one or two letters.
    weights <- weightTfIdf(DocumentTermMatrix(corpus, list(wordLengths = c(1, Inf))))
    as_rows(with(weights, Matrix::sparseMatrix(i, j, x = v, dims = c(nrow, ncol), dimnames = dimnames)))
  }
)
