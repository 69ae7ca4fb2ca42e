import numpy as np
from spacy.vectors import Vectors

data = np.random.default_rng(0).normal(size=(20_000, 50)).astype(np.float32)
_, rows, _ = Vectors(data=data, keys=list(range(len(data)))).most_similar(data[:100], n=200)
print(np.array_equal(rows[:, 0], range(100)))  # Each vector is most similar to itself.
