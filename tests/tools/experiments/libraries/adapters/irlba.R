conventions <- list(precision = 1e-5)  # That is its default `tol`.

ops <- list(
  svd = function(matrix, k) {
    set.seed(0)
    found <- irlba(as_matrix(matrix), k)
    list(u = found$u, s = I(found$d), vt = t(found$v))
  }
)
