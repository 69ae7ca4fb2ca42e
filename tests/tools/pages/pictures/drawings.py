"""One picture for each chapter. Its parameters are variables of that chapter's examples."""

import math

import vsem_ref
from tests.tools.pages.pictures.pen import (
    BLUE,
    GREY,
    ORANGE,
    ORIGIN,
    arc,
    arrow,
    dot,
    label,
    line,
    panels,
    polar,
    shade,
    tables,
)
from vsem_ref.formulas.counts import context
from vsem_ref.formulas.drift import align
from vsem_ref.formulas.evaluation import ranks
from vsem_ref.formulas.ranking import relevant_ranks
from vsem_ref.formulas.vectors import add, mean, norm, scale, sparse_cosine, subtract, unit


def share(row, axis):
    """How far a sparse row reaches along another, in lengths of that other."""
    return sparse_cosine(row, axis) * norm(row.values()) / norm(axis.values())


def meaning(company):
    figure, (axes,) = panels([""], (4.6, 2.7), (-0.7, 1.7), (-0.2, 1.15))
    # Rat and keyboard share no context, so they can be the axes. Each is one unit long.
    mouse = [share(company["mouse"], company[word]) for word in ("rat", "keyboard")]
    for word, point, side in ("rat", (1, 0), "right"), ("keyboard", (0, 1), "left"):
        arrow(axes, ORIGIN, point)
        line(axes, point, mouse, style=":")
        label(axes, point, f"{word}\n({', '.join(company[word])})", side, BLUE)
    arrow(axes, ORIGIN, mouse, ORANGE)
    label(axes, mouse, "mouse\n(all six)", "right", ORANGE)
    return figure


def cosine(table, pairs):
    cosines = [vsem_ref.cosine(table[a], table[b]) for a, b in pairs]
    angles = [math.degrees(math.acos(x)) for x in cosines]
    titles = [f"cosine {x:.3f}, or {angle:.0f}°" for x, angle in zip(cosines, angles)]
    figure, found = panels(titles, (8, 2.2), (-0.25, 1.25), (-0.2, 1.2))
    for axes, (first, second), angle in zip(found, pairs, angles):
        arrow(axes, ORIGIN, polar(0))
        arrow(axes, ORIGIN, polar(angle), ORANGE)
        arc(axes, 0.5, 0, angle)
        label(axes, polar(0), first, "below", BLUE)
        label(axes, polar(angle), second, "above", ORANGE)
    return figure


def counts(sentences):
    sentence = sentences[0]
    x, y = (-0.5, len(sentence) - 0.5), (len(sentence) + 0.3, -0.5)
    figure, (axes,) = panels([""], (6.4, 2.8), x, y, to_scale=False)
    for position in range(len(sentence)):
        seen = [position, *context(range(len(sentence)), position, window=2)]
        shade(axes, (min(seen) - 0.5, position - 0.4), len(seen), 0.8, 0.1)
        for i, word in enumerate(sentence):
            if i == position:
                label(axes, (i, position), word, colour=ORANGE, weight="bold")
            else:
                label(axes, (i, position), word, colour=BLUE if i in seen else GREY)
    note = "Each line adds 1 to the bold word's count for every other word in its box."
    label(axes, ((len(sentence) - 1) / 2, len(sentence)), note, size=10)
    return figure


def tfidf(counts, weights):
    plays = ["As You\nLike It", "Twelfth\nNight", "Julius\nCaesar", "Henry V"]
    both = {"counts": list(counts.values()), "tf-idf": list(weights.values())}
    return tables(both, counts, plays)


def pmi(counts, words, contexts):
    return tables({"counts": counts, "PPMI": vsem_ref.ppmi(counts)}, words, contexts)


def svd(matrix, path):
    figure, (axes,) = panels([""], (5.6, 3), (-0.8, 1.7), (-0.05, 1.2))
    (v1,) = vsem_ref.svd(matrix, k=1).vt
    v1 = scale(v1, math.copysign(1.35, v1[0]))
    line(axes, ORIGIN, v1, ORANGE, "--")
    label(axes, v1, "v₁, the direction\nstretched most", "right", ORANGE)
    for step, v in enumerate(path):
        arrow(axes, ORIGIN, v, BLUE if step else GREY)
        label(axes, scale(v, 1.09), str(step or "start"), colour=BLUE if step else GREY)
    return figure


def word2vec(before, after):
    figure, (axes,) = panels([""], (5.6, 3.6), (-1, 1.9), (-0.95, 1.15))
    for word, side in ("apricot", "right"), ("jam", "left"), ("matrix", "right"):
        arrow(axes, ORIGIN, before[word], GREY, width=1)
        arrow(axes, ORIGIN, after[word])
        arrow(axes, before[word], after[word], ORANGE, gap=3)
        label(axes, before[word], f"{word}, before", side)
    for word, text, side in [
        ("jam", "jam is pulled towards apricot", "right"),
        ("matrix", "matrix is pushed\nfrom apricot", "left"),
    ]:
        label(axes, after[word], text, side, BLUE)
    midway = mean([before["apricot"], after["apricot"]])
    label(
        axes, midway, "apricot is pulled towards jam,\nand pushed from matrix", "above right", BLUE
    )
    return figure


def neighbours(vectors):
    figure, (axes,) = panels([""], (5.6, 3), (-3, 8), (-0.6, 5))
    landing = add(subtract(vectors["king"], vectors["man"]), vectors["woman"])
    line(axes, vectors["man"], vectors["woman"], style=":")
    line(axes, vectors["king"], landing, style=":")
    arrow(axes, vectors["man"], vectors["king"], ORANGE, gap=4)
    arrow(axes, vectors["woman"], landing, ORANGE, gap=4)
    for word, point in vectors.items():
        dot(axes, point, word, "right" if word in ("man", "king") else "left")
    dot(axes, landing, "king − man + woman", "above right", ORANGE, hollow=True)
    dot(axes, ORIGIN, "0", "left", GREY)
    return figure


def evaluation(rated, ratings, cosines):
    figure, (axes,) = panels([""], (6, 2.2), (-1.9, 2.9), (0.6, 5), to_scale=False)
    label(axes, (0, 4.7), "by rating", "left", weight="bold")
    label(axes, (1, 4.7), "by cosine", "right", weight="bold")
    for i, (a, b) in enumerate(rated):
        left, right = ranks(ratings)[i], ranks(cosines)[i]
        colour = BLUE if left == right else ORANGE
        line(axes, (0, left), (1, right), colour)
        dot(axes, (0, left), f"{a}, {b}: {ratings[i]}", "left", colour)
        dot(axes, (1, right), f"{a}, {b}: {cosines[i]:.3f}", "right", colour)
    return figure


def drift(old, new):
    spaces = {"old": old, "old, turned to fit": align(old, new), "new": new}
    figure, found = panels(spaces, (8.4, 2.6), (-1.8, 0.7), (-0.7, 1.3))
    found[0].set_xlim(-0.8, 1.7)  # Only the old space has words to the right of the origin.
    for axes, space in zip(found, spaces.values()):
        for word, v in space.items():
            x, y = unit(v)
            colour = ORANGE if word == "broadcast" else BLUE
            arrow(axes, ORIGIN, (x, y), colour)
            side = "right" if x > 0 else "left"
            label(axes, (x, y), word, "above" if y > 0.7 else side, colour, size=10)
    return figure


def bias(jobs, neutral, g):
    spaces = {"before": jobs, "neutralised": neutral}
    figure, found = panels(spaces, (7.4, 2.9), (-1.25, 1.25), (-1.25, 1.25), to_scale=False)
    for axes, space in zip(found, spaces.values()):
        line(axes, (-0.9, 0), (0.9, 0))
        line(axes, (0, -1.1), (0, 1.1), style=":")
        label(axes, (-0.9, 0), "he", "left")
        label(axes, (0.9, 0), "she", "right")
        for job, w in space.items():
            _, care, machines = unit(w)
            point = vsem_ref.cosine(w, g), care - machines
            if vsem_ref.cosine(jobs[job], g) > 0:
                dot(axes, point, job, "right", ORANGE)
            else:
                dot(axes, point, job, "left", BLUE)
    label(found[0], (0, 1.05), "care", "left", size=9.5)
    label(found[0], (0, -1.05), "machines", "right", size=9.5)
    return figure


def pipeline(vectors, reviews, new, weights):
    figure, (axes,) = panels([""], (6.8, 3.3), (-6.5, 5.5), (-0.4, 5.6))
    across, up, b = weights
    bottom, top = ((-(up * y + b) / across, y) for y in (-0.2, 5.4))  # where p is 1/2
    line(axes, bottom, top, style="--")
    label(axes, bottom, "← bad", "left")
    label(axes, bottom, "good →", "right")
    for review in *reviews, new:
        colour = ORANGE if review == new else BLUE
        ends = [vectors[word] for word in review]
        line(axes, *ends, colour, ":")
        side = {"awful": "below right", "superb": "above right", "terrible": "left"}[review[0]]
        dot(axes, mean(ends), " ".join(review), side, colour)
    for word, point in vectors.items():
        side = "left" if word in new else "right"
        dot(axes, point, word, side, GREY, hollow=True)
    return figure


def retrieval(texts, ranking, relevant):
    figure, (axes,) = panels(
        [""], (7.2, 2.3), (-0.3, 8.6), (len(ranking) + 0.5, -0.5), to_scale=False
    )
    label(axes, (0, 0), "rank", weight="bold")
    label(axes, (6.6, 0), "precision", "right", weight="bold")
    hits = relevant_ranks(ranking, relevant)
    for rank, number in enumerate(ranking, 1):
        colour = BLUE if rank in hits else GREY
        label(axes, (0, rank), str(rank), colour=colour)
        label(axes, (0.4, rank), texts[number], "right", colour)
    for found, rank in enumerate(hits, 1):
        shade(axes, (-0.3, rank - 0.42), 8.9, 0.84, 0.1)
        label(axes, (6.6, rank), f"{found} of {rank}", "right", BLUE)
    return figure
