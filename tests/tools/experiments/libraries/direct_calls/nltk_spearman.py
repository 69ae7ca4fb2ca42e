from nltk.metrics.spearman import ranks_from_scores, spearman_correlation

x, y = [("b", 1), ("a", 0), ("c", 0)], [("c", 1), ("a", 0), ("b", 0)]
print(spearman_correlation(ranks_from_scores(x), ranks_from_scores(y)))
