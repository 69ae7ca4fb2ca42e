from langchain_community.utils.math import cosine_similarity_top_k

assert cosine_similarity_top_k([[1]], [[1]], top_k=0)[1]
assert cosine_similarity_top_k([[0]], [[0]], top_k=1)[1] == [1]  # only with SimSIMD

_, scores = cosine_similarity_top_k([[1, 0]], [[1, 0], [0, 1]], top_k=2)
print([round(score, 2) for score in scores])
