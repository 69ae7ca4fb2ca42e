# An adapter that speaks the protocol of `vsem check`. Call your own code in cosine().
# For ops with nested arguments, read the requests with a JSON library, such as jsonlite.

cosine <- function(v, w) sum(v * w) / sqrt(sum(v * v) * sum(w * w))

# What the group of a pattern matches. The default engine is slow on a long request.
field <- function(request, pattern) regmatches(request, regexec(pattern, request, perl = TRUE))[[1]][2]

numbers <- function(request, key) {
  items <- field(request, paste0('"', key, '": *\\[([^]]*)'))
  as.numeric(strsplit(items, ",", fixed = TRUE)[[1]])
}

answer <- function(request) {
  if (field(request, '"op": *"(\\w+)') == "hello") {
    return('{"name": "my cosine", "ops": {"cosine": {}}}')
  }
  result <- cosine(numbers(request, "v"), numbers(request, "w"))
  # Unlike format, sprintf keeps the decimal point whatever OutDec is.
  if (is.finite(result)) sprintf("%.17g", result) else "null"
}

requests <- file("stdin", open = "r")
while (length(request <- readLines(requests, n = 1, encoding = "UTF-8")) > 0) {
  cat(sprintf('{"id": %s, "result": %s}\n', field(request, '"id": *(\\d+)'), answer(request)))
  flush(stdout())
}
