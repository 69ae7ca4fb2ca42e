# The protocol, for the adapters in R: `Rscript serve.R FILE`. FILE defines the list `ops`.

# Arguments come as nested lists.
as_tokens <- function(texts) lapply(texts, function(text) as.character(unlist(text)))
as_matrix <- function(rows) matrix(as.double(unlist(rows)), nrow = length(rows), byrow = TRUE)

# A sparse matrix as a list of rows, each of which maps a column's name to its value.
as_rows <- function(table) {
  cells <- Matrix::mat2triplet(table)
  by_row <- unname(split(seq_along(cells$i), factor(cells$i, seq_len(nrow(table)))))
  columns <- as.character(colnames(table))
  lapply(by_row, function(at) setNames(as.list(cells$x[at]), columns[cells$j[at]]))
}
as_table <- function(table) setNames(as_rows(table), rownames(table))

file <- commandArgs(trailingOnly = TRUE)
name <- tools::file_path_sans_ext(basename(file))
suppressMessages(library(name, character.only = TRUE))
conventions <- setNames(list(), character())  # FILE may declare some.
source(file)
hello <- function(protocol) {
  list(name = paste(name, packageVersion(name)), ops = lapply(ops, function(op) conventions))
}

input <- file("stdin", "r")
while (length(line <- readLines(input, 1))) {
  request <- jsonlite::parse_json(line)
  reply <- tryCatch(
    list(result = suppressWarnings(do.call(c(ops, hello = hello)[[request$op]], request$args))),
    error = function(error) list(error = conditionMessage(error))
  )
  writeLines(jsonlite::toJSON(c(id = request$id, reply), auto_unbox = TRUE, digits = I(17), na = "null"))
  flush(stdout())
}
