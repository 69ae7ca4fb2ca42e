from gensim.models import Word2Vec

text = [["a", "b", "c"]]
model = Word2Vec(vector_size=1, window=1, min_count=1, sample=0, sorted_vocab=0, alpha=1)
model.build_vocab(text)
model.wv.vectors[:], model.syn1neg[1], model.cum_table[:] = 0, 1, 1  # Only b's output is not 0.
model.train(text, total_examples=1, epochs=1)
print(f"{model.wv['a'][0]:.3f}")  # As one of two context words, it should move by (1 − σ(0)) / 2.
