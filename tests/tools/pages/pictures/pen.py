"""The marks that the chapters' pictures are made of."""

import math

from matplotlib.figure import Figure
from matplotlib.patches import Arc, Rectangle

# The background is the page's own. These have a contrast of over 4 to 1 with white and with
# GitHub's dark grey, and the blue and the orange stay apart for the colour-blind.
GREY, BLUE, ORANGE = "#757c85", "#2b7fd4", "#cc5c14"
STYLE = {
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "font.size": 11,
    "text.color": GREY,
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "lines.linewidth": 1.2,
    "svg.fonttype": "none",
    "svg.hashsalt": "",  # The same picture is then the same file.
}
ORIGIN = (0, 0)
GAP = 7  # points between a mark and its label
SIDES = {
    "on": ((0, 0), "center", "center"),
    "above": ((0, GAP), "center", "bottom"),
    "below": ((0, -GAP), "center", "top"),
    "left": ((-GAP, 0), "right", "center"),
    "right": ((GAP, 0), "left", "center"),
    "above right": ((GAP, 2), "left", "bottom"),
    "below right": ((GAP, -2), "left", "top"),
}


def panels(titles, size, x, y, to_scale=True):
    """A figure of some inches, with a blank panel for each title. Each shows the ranges x and y."""
    figure = Figure(size)
    figure.subplots_adjust(0, 0, 1, 1, wspace=0.05)
    found = []
    for i, title in enumerate(titles, 1):
        axes = figure.add_subplot(1, len(titles), i, title=title, xlim=x, ylim=y)
        axes.set_aspect("equal" if to_scale else "auto")
        axes.axis("off")
        found.append(axes)
    return figure, found


def label(axes, at, text, side="on", colour=GREY, **style):
    offset, ha, va = SIDES[side]
    place = {"textcoords": "offset points", "ha": ha, "va": va, "annotation_clip": False}
    axes.annotate(text, at, offset, color=colour, **place, **style)


def dot(axes, at, text="", side="right", colour=BLUE, hollow=False):
    axes.plot(*at, "o", ms=6, mec=colour, mfc="none" if hollow else colour, clip_on=False)
    if text:
        label(axes, at, text, side, colour)


def line(axes, start, end, colour=GREY, style="-"):
    axes.plot(*zip(start, end), style, color=colour, clip_on=False)


def arrow(axes, start, end, colour=BLUE, gap=0, width=1.6):
    style = {"arrowstyle": "-|>", "color": colour, "lw": width, "shrinkA": gap, "shrinkB": gap}
    axes.annotate("", end, start, arrowprops=style, annotation_clip=False)


def arc(axes, radius, start, end, colour=GREY):
    """Around the origin, between two angles in degrees."""
    axes.add_patch(Arc(ORIGIN, 2 * radius, 2 * radius, theta1=start, theta2=end, color=colour))


def shade(axes, corner, width, height, strength=0.16, colour=BLUE):
    axes.add_patch(Rectangle(corner, width, height, color=colour, alpha=strength, lw=0))


def polar(degrees, radius=1):
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def tables(titled, rows, columns):
    """Tables side by side. A bar under each number shows its size, as a share of the largest."""
    size = (0.95 * len(columns) * len(titled), 0.45 * (len(rows) + 1))
    x, y = (-0.6, len(columns) - 0.2), (len(rows) - 0.5, -1.5)
    figure, found = panels(titled, size, x, y, to_scale=False)
    for i, row in enumerate(rows):
        label(found[0], (-0.5, i - 0.1), row, "left")
    for axes, colour, table in zip(found, [BLUE, ORANGE], titled.values()):
        largest = max(map(max, table))
        for j, column in enumerate(columns):
            label(axes, (j, -0.6), column, "above", size=9.5)
            for i, value in enumerate(row[j] for row in table):
                text = f"{value:.2f}" if isinstance(value, float) and value else f"{value:.0f}"
                label(axes, (j, i - 0.1), text, colour=colour if value else GREY)
                if width := 0.9 * value / largest:
                    shade(axes, (j - width / 2, i + 0.15), width, 0.16, 1, colour)
    return figure
