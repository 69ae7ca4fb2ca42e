texts <- function(documents) itoken(as_tokens(documents), progressbar = FALSE)
vectorizer <- function(documents) vocab_vectorizer(create_vocabulary(texts(documents)))

ops <- list(
  tfidf = function(documents) {
    as_rows(TfIdf$new()$fit_transform(create_dtm(texts(documents), vectorizer(documents))))
  },
  cooccurrence = function(sentences, window) {
    as_table(create_tcm(texts(sentences), vectorizer(sentences), skip_grams_window = window))
  },
  pairwise_cosine = function(a, b) sim2(as_matrix(a), as_matrix(b))
)
