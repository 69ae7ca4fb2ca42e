set.seed(0)
m <- diag(6)
m[1, 2] <- m[3, 4] <- m[4, 5] <- 1
writeLines(format(irlba::irlba(m, 5)$d[4], digits = 3))
