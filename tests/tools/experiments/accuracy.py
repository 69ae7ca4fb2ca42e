"""Each closed-form formula against mpmath, beside a library. Writes spec/accuracy.md's table."""

import math
import warnings
from random import Random

import numpy as np
from scipy import linalg, special, stats
from scipy.spatial import distance
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import average_precision_score, ndcg_score
from sklearn.metrics.pairwise import cosine_similarity, euclidean_distances
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import normalize

import vsem_ref
from tests.data import ROOT
from tests.formulas import exact
from tests.formulas.support import ulps
from vsem_ref.formulas import association, connotation, pmi, sgns, tfidf, vectors

SAMPLES = 200
START, END = "<!-- accuracy -->", "<!-- /accuracy -->"


def normal(r, *shape, size=1.0):
    if len(shape) == 1:
        return [r.gauss(0, size) for _ in range(shape[0])]
    return [normal(r, *shape[1:], size=size) for _ in range(shape[0])]


def words(r, *shape):
    """Vectors of 50 dimensions and about unit length."""
    return normal(r, *shape, 50, size=50**-0.5)


def extreme(r, *shape):
    return normal(r, *shape, size=10.0 ** r.randint(-200, 200))


def near(r, v, gap):
    return [x * (1 + r.gauss(0, gap)) for x in v]


def across(r, v):
    """A vector as long as v whose products with it cancel."""
    w = normal(r, len(v), size=math.hypot(*v) / len(v) ** 0.5)
    return (w - np.dot(v, w) / np.dot(v, v) * np.array(v)).tolist()


def spread(r, n):
    """Counts of every size up to 10⁹."""
    return [int(10 ** r.uniform(0, 9)) for _ in range(n)]


def table(r):
    return [[r.randrange(50) for _ in range(6)] for _ in range(5)]


def awkward_table(r):
    """Counts of every size, or large ones that are all but independent."""
    if r.random() < 0.5:
        return [spread(r, 6) for _ in range(5)]
    left, right = ([r.randint(1, 30_000) for _ in range(n)] for n in (5, 6))
    return [[a * b + r.randrange(2) for b in right] for a in left]


def step(r, size, first):
    return normal(r, 3, 50, size=size), normal(r, 4, 50, size=size), first, 0, [1, 2, 2, 0], 0.05


def ranking(r, length, relevant):
    return r.sample(range(length), length), r.sample(range(length), relevant)


def graded(r, length, k):
    return r.sample(range(length), length), {i: r.randint(1, 4) for i in range(length)}, k


def padded(r, tokens):
    return normal(r, 2, tokens, 5), [[1, *r.choices([0, 1], k=tokens - 1)] for _ in range(2)]


def labelled(r, length, k):
    texts = [r.choices("abcdefgh", range(1, 9), k=n) for n in (30, 20, 10, 40, length)]
    return texts[:4], ["x", "y", "y", "y"], texts[4], k


def regression(r, n, size):
    return normal(r, n, 5, size=size), [r.randrange(2) for _ in range(n)], normal(r, 6)


def numpy_pmi(counts, alpha=1, log=np.log2):
    joint = np.array(counts) / np.sum(counts)
    context = joint.sum(0) ** alpha
    return log(joint / np.outer(joint.sum(1), context / context.sum()))


def numpy_step(inputs, outputs, context, positive, negatives, rate):
    inputs, outputs, context = np.array(inputs), np.array(outputs), np.atleast_1d(context)
    samples, hidden = [positive, *negatives], inputs[context].mean(0)
    errors = special.expit(outputs[samples] @ hidden) - np.eye(len(samples))[0]
    np.subtract.at(inputs, context, rate * errors @ outputs[samples] / len(context))
    np.subtract.at(outputs, samples, rate * np.outer(errors, hidden))
    return inputs, outputs


def numpy_keep(counts, threshold):
    ratio = threshold * np.sum(counts) / np.array(counts)
    return np.minimum(1, np.sqrt(ratio) + ratio)


def numpy_neutralise(vector, direction):
    w, g = normalize([vector, direction])
    return normalize([w - w @ g * g])[0]


def numpy_equalise(a, b, direction):
    a, b, g = normalize([a, b, direction])
    nu = (a + b) / 2 - (a + b) / 2 @ g * g
    z = np.sqrt(1 - nu @ nu) * np.sign((a - b) @ g)
    return nu + z * g, nu - z * g


def numpy_norm_distance(neutral, *groups):
    first, second = distance.cdist([normalize(g).mean(0) for g in groups], normalize(neutral))
    return np.sum(first - second)


def numpy_weat(x, y, a, b):
    s = cosine_similarity(x + y, a).mean(1) - cosine_similarity(x + y, b).mean(1)
    return (s[: len(x)].mean() - s[len(x) :].mean()) / s.std(ddof=1)


def sklearn_euclidean(v, w):
    return euclidean_distances([v], [w])[0, 0]


def sklearn_bayes(documents, labels, query, k):
    counter = CountVectorizer(analyzer=list)
    model = MultinomialNB(alpha=k).fit(counter.fit_transform(documents), labels)
    return dict(zip(model.classes_, model.predict_joint_log_proba(counter.transform([query]))[0]))


def sklearn_ndcg(ranking, gains, k):
    return ndcg_score([[gains[item] for item in ranking]], [-np.arange(len(ranking))], k=k)


def numpy_pool(batch, mask):
    weights = np.expand_dims(mask, 2)
    return (weights * batch).sum(1) / weights.sum(1)


def numpy_gradient(features, labels, weights):
    rows = np.c_[features, np.ones(len(labels))]
    return (special.expit(rows @ weights) - labels) @ rows


# Each row: our function, its peers, ordinary arguments, and awkward ones by what makes them so.
ROWS = [
    (
        vectors.dot,
        {"NumPy": np.dot},
        lambda r: words(r, 2),
        {"Σ∣vᵢwᵢ∣ ≈ 1000 cancels": lambda r: (v := normal(r, 50, size=5.5), across(r, v))},
    ),
    (
        vectors.norm,
        {"NumPy": np.linalg.norm, "SciPy": linalg.norm},
        lambda r: [normal(r, 300)],
        {"10^±200": lambda r: [extreme(r, 50)]},
    ),
    (
        vectors.cosine,
        {
            "SciPy": lambda v, w: 1 - distance.cosine(v, w),
            "scikit-learn": lambda v, w: cosine_similarity([v], [w])[0, 0],
        },
        lambda r: normal(r, 2, 300),
        {
            "10^±200": lambda r: (extreme(r, 50), extreme(r, 50)),
            "all but parallel": lambda r: (v := normal(r, 300), near(r, v, 1e-8)),
            "at a right angle": lambda r: (v := normal(r, 50, size=1e3), across(r, v)),
        },
    ),
    (
        vsem_ref.pairwise_cosine,
        {"scikit-learn": cosine_similarity},
        lambda r: normal(r, 2, 2, 50),
        {"10^±200": lambda r: (extreme(r, 2, 50), extreme(r, 2, 50))},
    ),
    (
        vsem_ref.euclidean,
        {"SciPy": distance.euclidean, "scikit-learn": sklearn_euclidean},
        lambda r: normal(r, 2, 300),
        {
            "10^±200": lambda r: extreme(r, 2, 50),
            "close, and far from 0": lambda r: (v := normal(r, 50, size=1e6), near(r, v, 1e-6)),
        },
    ),
    (
        connotation.affinity,
        {"SciPy": lambda v, w: 1 - distance.cosine(np.subtract(v, 0.5), np.subtract(w, 0.5))},
        lambda r: [[r.random() for _ in range(3)] for _ in range(2)],
        {"all but neutral": lambda r: [near(r, [0.5] * 3, 1e-9) for _ in range(2)]},
    ),
    (
        tfidf.tfidf_weight,
        {"NumPy": lambda count, df, n: np.log10(count + 1) * np.log10(n / df)},
        lambda r: (r.randrange(200), r.randint(1, 1000), 1000),
        {"counts to 10⁹, df ≈ N": lambda r: (*spread(r, 1), 10**9 - spread(r, 1)[0], 10**9)},
    ),
    (
        pmi.pointwise,
        {"NumPy": lambda joint, word, context: np.log2(np.divide(joint, word * context))},
        lambda r: (r.random() / 100, r.uniform(0.01, 0.2), r.uniform(0.01, 0.2)),
        {"P ≈ 10⁻²⁰⁰": lambda r: near(r, [1e-201, 1e-200, 1e-200], 0.1)},
    ),
    (
        vsem_ref.pmi,
        {"NumPy": numpy_pmi},
        lambda r: (table(r), r.choice([0.75, 1])),
        {"counts to 10⁹": lambda r: (awkward_table(r), r.choice([0.75, 1]))},
    ),
    (
        vsem_ref.ppmi,
        {"NumPy": lambda *args: np.maximum(numpy_pmi(*args), 0)},
        lambda r: (table(r), r.choice([0.75, 1])),
        {"counts to 10⁹": lambda r: (awkward_table(r), r.choice([0.75, 1]))},
    ),
    (
        vsem_ref.add_k_ppmi,
        {"NumPy": lambda counts, k: np.maximum(numpy_pmi(np.add(counts, k)), 0)},
        lambda r: (table(r), 1),
        {"counts to 10⁹": lambda r: (awkward_table(r), 0.1)},
    ),
    (
        vsem_ref.shifted_ppmi,
        {"NumPy": lambda n, k: np.maximum(numpy_pmi(n, log=np.log) - np.log(k), 0)},
        lambda r: (table(r), 2),
        {"counts to 10⁹": lambda r: (awkward_table(r), 15)},
    ),
    (
        association.probability_ratio,
        {"NumPy": lambda i, j, k: i[k] / np.sum([*i.values()]) / (j[k] / np.sum([*j.values()]))},
        lambda r: (*({k: r.randint(1, 50) for k in "abcd"} for _ in "ij"), "a"),
        {"counts to 10⁹": lambda r: (*(dict(zip("abcd", spread(r, 4))) for _ in "ij"), "a")},
    ),
    (
        vsem_ref.noise_distribution,
        {"NumPy": lambda n, alpha: np.power(n, alpha) / np.power(n, alpha).sum()},
        lambda r: (table(r)[0], 0.75),
        {"counts to 10⁹": lambda r: (spread(r, 50), r.uniform(0.1, 2))},
    ),
    (
        vsem_ref.keep_probability,
        {"NumPy": numpy_keep},
        lambda r: ([r.randint(1, 500) for _ in range(20)], 1e-3),
        {"counts to 10⁹": lambda r: (spread(r, 20), 1e-5)},
    ),
    (
        sgns.sigmoid,
        {"SciPy": special.expit},
        lambda r: normal(r, 1, size=3),
        {"x to ±1000": lambda r: [r.uniform(-1000, 1000)]},
    ),
    (
        vsem_ref.sgns_loss,
        {"SciPy": lambda w, c, n: -special.log_expit(np.dot([c, *np.negative(n)], w)).sum()},
        lambda r: (words(r), words(r), words(r, 5)),
        {
            "scores to ±1000": lambda r: (*normal(r, 2, 50, size=5.5), normal(r, 5, 50, size=5.5)),
            "Σ∣vᵢwᵢ∣ ≈ 1000 cancels": lambda r: (v := normal(r, 50, size=5.5), across(r, v), []),
        },
    ),
    (
        vsem_ref.sgns_step,
        {"NumPy": numpy_step},
        lambda r: step(r, 0.2, 1),
        {"scores to ±1000": lambda r: step(r, 5.5, 1)},
    ),
    (
        vsem_ref.cbow_step,
        {"NumPy": numpy_step},
        lambda r: step(r, 0.2, [0, 1, 1]),
        {"scores to ±1000": lambda r: step(r, 5.5, [0, 1, 1])},
    ),
    (
        vsem_ref.spearman,
        {"SciPy": lambda x, y: stats.spearmanr(x, y).statistic},
        lambda r: normal(r, 2, 50),
        {"many ties": lambda r: [r.choices(range(3), k=100) for _ in "xy"]},
    ),
    (
        vsem_ref.dat,
        {"SciPy": lambda found: 100 * distance.pdist(found, "cosine").mean()},
        lambda r: [words(r, 7)],
        {"all but parallel": lambda r: [[near(r, v, 1e-3) for v in [words(r)] * 7]]},
    ),
    (
        vsem_ref.average_precision,
        {"scikit-learn": lambda x, y: average_precision_score(np.isin(x, y), -np.arange(len(x)))},
        lambda r: ranking(r, 20, 5),
        {"300 relevant": lambda r: ranking(r, 400, 300)},
    ),
    (
        vsem_ref.recall,
        {"NumPy": lambda x, y, k: np.isin(y, x[:k]).mean()},
        lambda r: (*ranking(r, 20, 7), 10),
        {},
    ),
    (
        vsem_ref.reciprocal_rank,
        {"NumPy": lambda x, y: 1 / (np.isin(x, y).argmax() + 1)},
        lambda r: ranking(r, 20, 2),
        {},
    ),
    (
        vsem_ref.ndcg,
        {"scikit-learn": sklearn_ndcg},
        lambda r: graded(r, 20, 10),
        {"k = 200": lambda r: graded(r, 300, 200)},
    ),
    (
        vsem_ref.neutralise,
        {"NumPy": numpy_neutralise},
        lambda r: words(r, 2),
        {"10⁻⁶ from the direction": lambda r: (v := words(r), near(r, v, 1e-6))},
    ),
    (
        vsem_ref.equalise,
        {"NumPy": numpy_equalise},
        lambda r: words(r, 3),
        {"a pair 10⁻⁶ apart": lambda r: (v := words(r), near(r, v, 1e-6), across(r, v))},
    ),
    (
        vsem_ref.direct_bias,
        {"scikit-learn": lambda found, g: abs(cosine_similarity(found, [g])).mean()},
        lambda r: (words(r, 8), words(r)),
        {"10^±200": lambda r: (extreme(r, 8, 50), extreme(r, 50))},
    ),
    (
        vsem_ref.relative_norm_distance,
        {"SciPy": numpy_norm_distance},
        lambda r: words(r, 3, 8),
        {"100 words": lambda r: (normal(r, 100, 5), *normal(r, 2, 8, 5))},
    ),
    (
        vsem_ref.weat,
        {"scikit-learn": numpy_weat},
        lambda r: normal(r, 4, 4, 10),
        {
            "A and B 10⁻³ apart": lambda r: (
                *normal(r, 2, 4, 10),
                [v := normal(r, 10)],
                [near(r, v, 1e-3)],
            )
        },
    ),
    (
        vsem_ref.document_mean,
        {"NumPy": lambda tokens, found: np.mean([found[token] for token in tokens], 0)},
        lambda r: (r.choices("abcde", k=20), dict(zip("abcde", normal(r, 5, 5)))),
        {
            "1000 tokens": lambda r: (
                r.choices("abcde", k=1000),
                dict(zip("abcde", normal(r, 5, 5))),
            )
        },
    ),
    (
        vsem_ref.mean_pool,
        {"NumPy": numpy_pool},
        lambda r: padded(r, 20),
        {"500 tokens": lambda r: padded(r, 500)},
    ),
    (
        vsem_ref.naive_bayes,
        {"scikit-learn": sklearn_bayes},
        lambda r: labelled(r, 10, 1),
        {"300 tokens, k = 10⁻⁹": lambda r: labelled(r, 300, 1e-9)},
    ),
    (
        vsem_ref.logistic_gradient,
        {"NumPy": numpy_gradient},
        lambda r: regression(r, 10, 1),
        {"100 rows, scores to ±100": lambda r: regression(r, 100, 15)},
    ),
]


def with_values(r, values):
    """A 12 × 8 matrix that has about these singular values."""
    left, right = (np.linalg.qr(normal(r, n, 8)).Q for n in (12, 8))
    return (left * values @ right).tolist()


MATRICES = {
    "ordinary": lambda r: normal(r, 12, 8),
    "10^±200": lambda r: extreme(r, 12, 8),
    "values from 1 to 10⁻¹⁴": lambda r: with_values(r, np.logspace(0, -14, 8)),
    "values 10⁻⁹ apart": lambda r: with_values(r, 1 + 1e-9 * np.arange(8)),
    "rank 3": lambda r: with_values(r, [3, 2, 1, 0, 0, 0, 0, 0]),
}


def worst(functions, truth, draw, samples):
    """Each function's largest error, in ulp."""
    cases = [(args, truth(*args)) for args in (draw(Random(seed)) for seed in range(samples))]
    return [max(ulps(f(*args), expected) for args, expected in cases) for f in functions]


def nudged(r, value):
    """The same arguments with each float changed in its last bit."""
    if isinstance(value, list | tuple):
        return [nudged(r, part) for part in value]
    return math.nextafter(value, r.choice([0, 2 * value])) if isinstance(value, float) else value


def sensitivity(truth, draw):
    """How far the exact value moves, in ulp, when the arguments move by one."""
    return worst([lambda *args: truth(*nudged(Random(0), args))], truth, draw, SAMPLES)[0]


def svd_errors(draw, samples):
    """The largest error in a singular value, as a share of s₁: ours, and NumPy's."""
    errors = []
    for seed in range(samples):
        truth = exact.singular_values(matrix := draw(Random(seed)))
        answers = vsem_ref.svd(matrix, 8).s, np.linalg.svd(matrix).S.tolist()
        errors.append([max(abs(a - b) for a, b in zip(s, truth)) / truth[0] for s in answers])
    return [float(max(column)) for column in zip(*errors)]


def show(error):
    return "wrong" if error > 1e14 else f"{error:.1f}" if error < 100 else f"{error:,.0f}"


def report():
    yield "| Formula | Inputs | Ours | Libraries |\n| --- | --- | --- | --- |"
    for ours, peers, ordinary, awkward in ROWS:
        for inputs, draw in {"ordinary": ordinary, **awkward}.items():
            truth = getattr(exact, ours.__name__)
            error, *others = worst([ours, *peers.values()], truth, draw, SAMPLES)
            theirs = ", ".join(f"{name} {show(x)}" for name, x in zip(peers, others))
            miss = f" (sensitivity {show(sensitivity(truth, draw))})" if error > 4 else ""
            yield f"| `{ours.__name__}` | {inputs} | {show(error)}{miss} | {theirs} |"
    yield "\n| Singular values of 12 × 8 | Ours | NumPy |\n| --- | --- | --- |"
    for inputs, draw in MATRICES.items():
        yield "| {} | {:.0e} | {:.0e} |".format(inputs, *svd_errors(draw, SAMPLES // 10))


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # The libraries overflow, and take logarithms of 0.
    print(written := "\n".join(report()))
    page = ROOT / "spec" / "accuracy.md"
    before, _, rest = page.read_text(encoding="utf-8").partition(START)
    text = f"{before}{START}\n\n{written}\n\n{END}{rest.partition(END)[2]}"
    page.write_text(text, encoding="utf-8", newline="\n")
