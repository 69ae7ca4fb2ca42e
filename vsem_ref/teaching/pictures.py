"""Pictures of vectors, tables and training. It needs the `plot` extra."""

import math
import warnings
from collections.abc import Callable, Mapping, Sequence
from random import Random
from textwrap import shorten

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Ellipse, Polygon
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox

from vsem_ref.files.earlier import PICTURE_MARK
from vsem_ref.files.output import printable, replacing
from vsem_ref.formulas.lsa import lsa
from vsem_ref.formulas.neighbours import offset
from vsem_ref.formulas.orthogonal import orthonormalise
from vsem_ref.formulas.vectors import (
    Embedding,
    Matrix,
    Vector,
    add,
    mean,
    product,
    subtract,
    transpose,
    unit,
)
from vsem_ref.workflows.data.decades import History

BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#555555"


def save(draw: Callable[[], Figure], path: str, kind: str) -> list[str]:
    """Draw and write a picture. Returns matplotlib's warnings, such as of a missing letter."""
    style = matplotlib.rc_context(
        {
            "text.parse_math": False,  # A word with a $ in it is a word.
            "svg.fonttype": "none",
            "axes.spines.top": False,
            "axes.spines.right": False,
            "figure.constrained_layout.use": True,
            "savefig.dpi": 110,
        }
    )
    with style, warnings.catch_warnings(record=True) as caught:
        figure = draw()
        with replacing(path) as file:
            figure.savefig(file, format=kind, metadata={"Creator": PICTURE_MARK})
    return [str(warning.message) for warning in caught]


def words(vectors: Embedding, analogies: Sequence[Sequence[str]]) -> Figure:
    """With analogies, the plane is that of their two mean offsets, so that both can be seen."""
    if analogies and len(next(iter(vectors.values()))) > 1:
        units = {word: unit(v) for word, v in vectors.items()}
        sides = [offset(units, [(four[0], four[i]) for four in analogies]) for i in (1, 2)]
        plane = orthonormalise(sides, Random(0))
        at = {word: product(plane, v) for word, v in units.items()}
        figure, axes = _plane("Words in the plane of a* − a and b − a")
    else:
        at = dict(zip(vectors, _flattened(list(vectors.values()))))
        figure, axes = _plane("Words on their first two principal components")
    for a, a_star, b, b_star in analogies:
        corners = [at[a], at[a_star], add(subtract(at[a_star], at[a]), at[b]), at[b]]
        axes.add_patch(Polygon(corners, color=ORANGE, alpha=0.1))  # Its free corner is a* − a + b.
        _arrow(axes, at[a], at[a_star])
        _arrow(axes, at[b], at[b_star])
    _label(figure, axes, [(word, point, BLUE) for word, point in at.items()])
    return figure


def drift(word: str, before: Vector, after: Vector, old: Embedding, new: Embedding) -> Figure:
    figure, axes = _plane(f"{printable(word)}: its neighbours before (blue) and after (orange)")
    start, end, *points = _flattened([before, after, *old.values(), *new.values()])
    _arrow(axes, start, end)
    colours = [BLUE] * len(old) + [ORANGE] * len(new)
    ends = [(f"{word}, before", start, "black"), (f"{word}, after", end, "black")]
    _label(figure, axes, [*ends, *zip([*old, *new], points, colours)])
    return figure


def heat_maps(tables: Mapping[str, Matrix], rows: Sequence[str], columns: Sequence[str]) -> Figure:
    figure = Figure((3 + len(columns), 2.3 + 0.42 * len(rows)))
    for i, (title, table) in enumerate(tables.items(), 1):
        axes, top = figure.add_subplot(1, len(tables), i, title=title), max(map(max, table)) or 1
        axes.imshow(table, cmap="Blues", aspect="auto", vmin=0, vmax=top)
        axes.set_yticks(range(len(rows)), map(printable, rows))
        axes.set_xticks(range(len(columns)), map(printable, columns), rotation=40, ha="right")
        for y, row in enumerate(table):
            for x, value in enumerate(row):
                text = f"{value:.2f}" if value % 1 else f"{value:.0f}"
                axes.text(
                    x,
                    y,
                    text,
                    ha="center",
                    va="center",
                    size=9,
                    color="white" if value > 0.6 * top else "black",
                )
    return figure


def spectrum(values: Vector) -> Figure:
    figure = Figure((7, 4))
    axes = figure.add_subplot(
        title="Singular values of the tf-idf matrix", xlabel="dimension", ylabel="singular value"
    )
    axes.bar(range(1, len(values) + 1), values, color=BLUE)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlim(0.4, len(values) + 0.6)
    return figure


def loss(by_epoch: Mapping[float, float]) -> Figure:
    figure = Figure((7, 4))
    axes = figure.add_subplot(title="Training loss", xlabel="epoch", ylabel="mean loss of a step")
    axes.plot(list(by_epoch), list(by_epoch.values()), color=BLUE)
    return figure


def decades(history: History) -> Figure:
    """No line joins the dots, since most of what lies between two of them is noise."""
    first, second = map(printable, history.sides)
    figure = Figure((7.5, 4.2))
    axes = figure.add_subplot(
        title=shorten(printable(", ".join(history.words)), 70, placeholder=" …"),
        xlabel="year",
        ylabel=f"← nearer to {first}        nearer to {second} →",
    )
    periods = history.periods
    axes.axhline(0, color=GREY, linewidth=0.6)
    axes.vlines(
        [period.middle for period in periods],
        [period.lowest for period in periods],
        [period.highest for period in periods],
        color="#cccccc",
        linewidth=8,
        label="range of the shuffles",
    )
    within = [period for period in periods if period.lowest <= period.bias <= period.highest]
    beyond = [period for period in periods if period not in within]
    for dots, colour, label in (within, BLUE, "bias within it"), (beyond, ORANGE, "bias beyond it"):
        years, biases = [dot.middle for dot in dots], [dot.bias for dot in dots]
        axes.scatter(years, biases, color=colour, zorder=3, label=label)
    reach = max(map(abs, axes.get_ylim()))
    axes.set_ylim(-reach, reach)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    return figure


def faces(vectors: Embedding) -> Figure:
    """Chernoff faces. The principal components drive the features, so that all dimensions count."""
    columns = transpose(_flattened(list(vectors.values()), 8))
    reach = max(abs(x) for column in columns for x in column) or 1
    across = min(len(vectors), 6)
    down = math.ceil(len(vectors) / across)
    figure = Figure((1.7 * across, 2 * down))
    for i, (word, row) in enumerate(zip(vectors, transpose(columns)), 1):
        axes = figure.add_subplot(
            down, across, i, title=printable(word), xlim=(-1.3, 1.3), ylim=(-1.4, 1.4), aspect=1
        )
        axes.axis("off")
        _face(axes, *(x / reach for x in row))
    return figure


def _face(
    axes: Axes,
    smile: float,
    width: float,
    eyes: float,
    brows: float,
    height: float,
    nose: float,
    apart: float,
    mouth: float,
) -> None:
    """Each feature is from −1 to 1."""
    axes.add_patch(
        Ellipse((0, 0), 2 + 0.5 * width, 2.3 + 0.4 * height, facecolor="#ffe9b3", edgecolor=GREY)
    )
    for side in -1, 1:
        x = side * (0.36 + 0.1 * apart)
        axes.add_patch(
            Ellipse((x, 0.25), 0.3, 0.22 + 0.17 * eyes, facecolor="white", edgecolor=GREY)
        )
        axes.add_patch(Ellipse((x, 0.25), 0.09, 0.09, color="black"))
        axes.plot(
            [x - side * 0.15, x + side * 0.15], [0.57 + 0.1 * brows, 0.57 - 0.1 * brows], color=GREY
        )
    axes.plot([0, -0.08, 0.08], [0.15, *[-0.12 - 0.12 * nose] * 2], color=GREY)
    steps = [i / 10 for i in range(-10, 11)]
    axes.plot(
        [t * (0.38 + 0.15 * mouth) for t in steps],
        [-0.55 + 0.3 * smile * (t * t - 0.5) for t in steps],
        color=ORANGE,
        linewidth=2,
    )


def _flattened(vectors: Matrix, dimensions: int = 2) -> list[list[float]]:
    """The principal components of the unit vectors, filled up with zeros."""
    if len(vectors) < 2:
        raise ValueError("name at least two words")
    units = list(map(unit, vectors))
    centre, k = mean(units), min(dimensions, len(units), len(units[0]))
    return [row + [0.0] * (dimensions - k) for row in lsa([add(v, centre, -1) for v in units], k)]


def _plane(title: str) -> tuple[Figure, Axes]:
    figure = Figure((7.5, 5.5))
    axes = figure.add_subplot(title=title, xticks=[], yticks=[])
    axes.margins(0.14)
    axes.spines[:].set_visible(False)
    return figure, axes


def _arrow(axes: Axes, start: Vector, end: Vector) -> None:
    style = {"arrowstyle": "-|>", "color": GREY, "shrinkA": 4, "shrinkB": 4}
    axes.annotate("", (end[0], end[1]), (start[0], start[1]), arrowprops=style)


def _label(figure: Figure, axes: Axes, points: Sequence[tuple[str, Vector, str]]) -> None:
    """Dots, each with its word in the first place around it that no other word has taken."""
    xs, ys = transpose([point for _, point, _ in points])
    axes.scatter(xs, ys, c=[colour for _, _, colour in points], s=18, zorder=3)
    figure.draw_without_rendering()  # The words cannot be measured until the layout is known.
    taken: list[Bbox] = []
    for word, (x, y), colour in points:
        for dx, dy in [(dx, dy) for dy in (3, -11, 14, -22, 25) for dx in (5, -5)]:
            text = axes.annotate(
                printable(word),
                (x, y),
                (dx, dy),
                textcoords="offset points",
                ha="left" if dx > 0 else "right",
                color=colour,
            )
            box = text.get_window_extent()
            if not box.count_overlaps(taken) or (dx, dy) == (-5, 25):
                break
            text.remove()
        taken.append(box)
