"""LSA of the XQuAD paragraphs: the singular values beside SciPy's, and search in the space."""

import time
from collections import Counter

from scipy.linalg import svdvals
from sklearn.feature_extraction import DictVectorizer

from tests.tools.experiments.corpora import xquad
from vsem_ref import cosine, tfidf
from vsem_ref.formulas.counts import term_counts
from vsem_ref.formulas.lsa import fold_in, latent_space, stretch
from vsem_ref.formulas.retrieval import mean_average_precision
from vsem_ref.formulas.tfidf import idf_table, weigh

if __name__ == "__main__":
    documents, questions = xquad()
    weights, idfs = tfidf(documents), idf_table(term_counts(documents))
    theirs = svdvals(DictVectorizer(sparse=False).fit_transform(weights))
    for k in 20, 100:
        start = time.process_time()
        space = latent_space(weights, k)
        print(f"{len(documents)} × {len(idfs)}, k = {k}: {time.process_time() - start:.1f} s")
        print(f"  s₁ = {space.s[0]:.6f}; off by at most {max(abs(theirs[:k] - space.s)):.1e}")
        points, rankings = stretch(space.documents, space.s, power=1), []
        for question, _ in questions:
            query = fold_in(weigh(Counter(question), idfs), space)
            scores = [cosine(query, point) if any(query) else 0 for point in points]
            rankings.append(sorted(range(len(points)), key=scores.__getitem__, reverse=True))
        print(f"  MAP {mean_average_precision(rankings, [[i] for _, i in questions]):.3f}")
