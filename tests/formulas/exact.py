"""The formulas once more, word for word from their equations, in mpmath at 60 digits.

Nothing here imports the package. Each function has the name and arguments of its counterpart.
"""

from itertools import combinations

import mpmath

mp = mpmath.mp.clone()
mp.dps = 60
mpf, fsum = mp.mpf, mp.fsum


def average(values):
    return fsum(values) / len(values)


def dot(v, w):
    return fsum(mpf(x) * y for x, y in zip(v, w, strict=True))


def norm(v):
    return mp.sqrt(dot(v, v))


def unit(v):
    length = norm(v)
    return [x / length for x in v]


def cosine(v, w):
    return dot(v, w) / (norm(v) * norm(w))


def euclidean(v, w):
    return norm(add(v, w, -1))


def pairwise_cosine(a, b):
    return [[cosine(v, w) for w in b] for v in a]


def add(v, w, times=1):
    return [x + mpf(times) * y for x, y in zip(v, w, strict=True)]


def mean(vectors):
    return [average(column) for column in zip(*vectors)]


def affinity(first, second, neutral=0.5):
    return cosine([mpf(x) - neutral for x in first], [mpf(x) - neutral for x in second])


def tfidf_weight(count, document_frequency, documents):
    return mp.log10(mpf(count) + 1) * mp.log10(mpf(documents) / document_frequency)


def pointwise(joint, word, context, base=2):
    return mp.log(joint / (mpf(word) * context), base) if joint else -mp.inf


def noise_distribution(counts, alpha=0.75):
    powers = [mpf(n) ** alpha for n in counts]
    total = fsum(powers)
    return [power / total for power in powers]


def pmi(counts, alpha=1, base=2):
    total = fsum(map(fsum, counts))
    if not total:
        return [[-mp.inf for _ in row] for row in counts]
    contexts = noise_distribution([fsum(column) for column in zip(*counts)], alpha)
    return [
        [pointwise(n / total, fsum(row) / total, p, base) for n, p in zip(row, contexts)]
        for row in counts
    ]


def ppmi(counts, alpha=1, base=2, shift=0):
    return [[max(x - shift, 0) for x in row] for row in pmi(counts, alpha, base)]


def add_k_ppmi(counts, k=1):
    return ppmi([[mpf(n) + k for n in row] for row in counts])


def shifted_ppmi(counts, negatives, alpha=1):
    return ppmi(counts, alpha, mp.e, mp.log(negatives))


def probability_ratio(first, second, probe):
    return first[probe] / fsum(first.values()) / (second[probe] / fsum(second.values()))


def singular_values(matrix):
    return sorted(mp.svd_r(mp.matrix(matrix), compute_uv=False), reverse=True)


def procrustes(source, target):
    u, _, vt = mp.svd_r(mp.matrix(source).T * mp.matrix(target))
    return (u * vt).tolist()


def sigmoid(x):
    return 1 / (1 + mp.exp(-mpf(x)))


def surprise(x):
    return mp.log1p(mp.exp(-mpf(x)))


def sgns_loss(target, positive, negatives):
    return surprise(dot(positive, target)) + fsum(surprise(-dot(c, target)) for c in negatives)


def cbow_step(inputs, outputs, context, positive, negatives, rate):
    hidden, new_inputs, new_outputs = mean([inputs[i] for i in context]), [*inputs], [*outputs]
    for row, label in [(positive, 1), *((row, 0) for row in negatives)]:
        step = -rate * (sigmoid(dot(outputs[row], hidden)) - label)
        new_outputs[row] = add(new_outputs[row], hidden, step)
        for i in context:
            new_inputs[i] = add(new_inputs[i], outputs[row], step / len(context))
    return new_inputs, new_outputs


def sgns_step(inputs, outputs, target, positive, negatives, rate):
    return cbow_step(inputs, outputs, [target], positive, negatives, rate)


def keep_probability(counts, threshold=1e-3):
    shares = [n / fsum(counts) for n in counts]
    return [min(1, mp.sqrt(threshold / f) + threshold / f) if f else 1 for f in shares]


def spearman(x, y):
    def centred(values):
        ranks = [sum(b < a for b in values) + mpf(values.count(a) + 1) / 2 for a in values]
        middle = average(ranks)
        return [rank - middle for rank in ranks]

    return cosine(centred(x), centred(y))


def dat(vectors):
    return 100 * average([1 - cosine(v, w) for v, w in combinations(vectors[:7], 2)])


def average_precision(ranking, relevant):
    found = [item in relevant for item in ranking]
    precisions = [mpf(sum(found[: i + 1])) / (i + 1) for i, hit in enumerate(found) if hit]
    return fsum(precisions) / len(set(relevant))


def recall(ranking, relevant, k):
    return mpf(len(set(ranking[:k]) & set(relevant))) / len(set(relevant))


def reciprocal_rank(ranking, relevant):
    return max((1 / mpf(i + 1) for i, item in enumerate(ranking) if item in relevant), default=0)


def ndcg(ranking, gains, k):
    def dcg(items):
        firsts = {item: items.index(item) + 1 for item in items}
        return fsum(gains.get(item, 0) / mp.log(rank + 1, 2) for item, rank in firsts.items())

    return dcg(ranking[:k]) / dcg(sorted(gains, key=gains.get, reverse=True)[:k])


def neutralise(vector, direction):
    g = unit(direction)
    return unit(add(vector, g, -dot(vector, g)))


def equalise(a, b, direction):
    a, b, g = unit(a), unit(b), unit(direction)
    nu = add(mean([a, b]), g, -dot(mean([a, b]), g))
    z = mp.sqrt(abs(1 - dot(nu, nu))) * (1 if dot(a, g) >= dot(b, g) else -1)
    return [add(nu, g, z), add(nu, g, -z)]


def direct_bias(vectors, direction, strictness=1):
    return average([abs(cosine(w, direction)) ** strictness for w in vectors])


def relative_norm_distance(vectors, first, second):
    m1, m2 = mean(map(unit, first)), mean(map(unit, second))
    return fsum(norm(add(w, m1, -1)) - norm(add(w, m2, -1)) for w in map(unit, vectors))


def associations(words, a, b):
    return [average([cosine(w, v) for v in a]) - average([cosine(w, v) for v in b]) for w in words]


def weat(x, y, a, b, ddof=1):
    s = associations([*x, *y], a, b)
    variance = fsum((value - average(s)) ** 2 for value in s) / (len(s) - ddof)
    return (average(s[: len(x)]) - average(s[len(x) :])) / mp.sqrt(variance)


def document_mean(tokens, vectors):
    return mean([vectors[token] for token in tokens if token in vectors])


def mean_pool(batch, mask):
    return [
        [dot(weights, column) / fsum(weights) for column in zip(*rows)]
        for rows, weights in zip(batch, mask)
    ]


def naive_bayes(documents, labels, query, k=1):
    vocabulary, scores = {w for document in documents for w in document}, {}
    for c in labels:
        text = [w for document, label in zip(documents, labels) if label == c for w in document]
        total = len(text) + mpf(k) * len(vocabulary)
        terms = [mp.log((text.count(w) + mpf(k)) / total) for w in query if w in vocabulary]
        scores[c] = mp.log(mpf(labels.count(c)) / len(labels)) + fsum(terms)
    return scores


def logistic_gradient(features, labels, weights):
    rows = [[*x, 1] for x in features]
    errors = [sigmoid(dot(x, weights)) - y for x, y in zip(rows, labels)]
    return [dot(errors, column) for column in zip(*rows)]
