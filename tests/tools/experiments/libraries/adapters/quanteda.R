texts <- function(documents) as.tokens(setNames(as_tokens(documents), seq_along(documents)))

ops <- list(
  tfidf = function(documents) as_rows(dfm_tfidf(dfm(texts(documents)))),
  cooccurrence = function(sentences, window) {
    as_table(fcm(texts(sentences), context = "window", window = window))
  },
  ngrams = function(tokens, n) {
    grams <- as.character(tokens_ngrams(texts(list(tokens)), n, concatenator = " "))
    lapply(strsplit(grams, " "), I)
  }
)
