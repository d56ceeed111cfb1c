"""The plot of error against time, with a panel for each case."""
import math
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from programs import CPU
from results import EMBREE, OGRE, OSG, Entry, Results

COLUMNS = 4
LEAST_ERROR, LEAST_MS = 0.0005, 0.01  # Logarithmic axes have no place for zero.

# Colours that stay apart for colour-blind readers. A peer is a hollow mark of its rival's shape.
MARKS = {
    "planar": ("v", "#CC79A7"),
    "volume": ("D", "#E69F00"),
    "map": ("s", "#0072B2"),
    "virtual": ("P", "#56B4E9"),
    "exact": ("o", "#009E73"),
    CPU: ("*", "#D55E00"),
    OSG: ("s", "none"),
    OGRE: ("D", "none"),
    EMBREE: ("*", "none"),
}
LEGEND_NAMES = {
    OSG: "OpenSceneGraph's maps",
    OGRE: "Ogre's volumes",
    EMBREE: "Embree's packets",
    CPU: "exact on the CPU",
}


def style_of(contender: str) -> dict[str, str | float]:
    shape, fill = MARKS[contender]
    edge = "black" if fill == "none" else fill
    return {"marker": shape, "mfc": fill, "mec": edge, "markersize": 7, "linestyle": "none"}


def draw_panel(axes: Axes, entries: list[Entry]) -> None:
    for e in entries:
        place = max(e.shadow_ms, LEAST_MS), max(e.error_percent, LEAST_ERROR)
        axes.plot(*place, **style_of(e.contender))
    axes.set(xscale="log", yscale="log", title=entries[0].case)
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        axis.set_minor_formatter(NullFormatter())
    axes.tick_params(labelbottom=True)
    axes.grid(color="0.9")


def draw(results: Results, path: Path) -> None:
    cases = list(dict.fromkeys(entry.case for entry in results.entries))
    columns = min(COLUMNS, len(cases))
    rows = math.ceil(len(cases) / columns)
    figure = Figure(figsize=(11, 0.8 + 2.6 * rows), layout="constrained")
    panels = figure.subplots(rows, columns, sharex=True, sharey=True, squeeze=False).flatten()
    for axes, case in zip(panels, cases):
        draw_panel(axes, [entry for entry in results.entries if entry.case == case])
    for axes in panels[len(cases) :]:
        axes.remove()
    shown = [name for name in MARKS if any(e.contender == name for e in results.entries)]
    keys = [Line2D([], [], label=LEGEND_NAMES.get(n, n), **style_of(n)) for n in shown]
    figure.legend(handles=keys, loc="upper center", ncol=len(keys), frameon=False)
    figure.suptitle(" ")  # It makes room for the legend.
    figure.supxlabel(f"Shadows' time in ms, on {results.label} at {results.method.size}")
    figure.supylabel("Error against ray tracing, %")
    with matplotlib.rc_context({"svg.fonttype": "path", "svg.hashsalt": "gnomon"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})
