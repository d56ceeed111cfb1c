"""Putting a run into the docs, beside those of other renderers."""
import re

import plot
import tables
from places import BENCH, DOCS
from programs import Failure
from results import Results, load, save, write_whole

PUBLISHED = BENCH / "results"
PAGE = DOCS / "figures.md"


def file_name(results: Results) -> str:
    return re.sub(r"[^a-z0-9]+", "-", results.short_name.lower()).strip("-")


def plot_name(results: Results) -> str:
    return f"pictures/error-against-time-{file_name(results)}.svg"


def fill(page: str, name: str, block: str) -> str:
    opening, closing = f"<!-- bench: {name} -->\n", "<!-- end -->"
    before, _, rest = page.partition(opening)
    _, found, after = rest.partition(closing)
    if not found:
        raise Failure(f"{PAGE} lacks {opening.strip()} or its {closing}; put them back")
    return f"{before}{opening}\n{block}\n{closing}{after}"


def publish(results: Results) -> None:
    own_file = PUBLISHED / f"{file_name(results)}.json"
    others = [load(path) for path in PUBLISHED.glob("*.json") if path != own_file]
    runs = sorted([results, *others], key=lambda run: (not run.is_on_cpu, run.renderer))
    plots = "".join(f"![Error against time on {run.label}]({plot_name(run)})\n" for run in runs)
    page = PAGE.read_text(encoding="utf-8")
    for name, block in (tables.blocks(runs) | {"plots": plots}).items():
        page = fill(page, name, block)
    plot.draw(results, DOCS / plot_name(results))
    save(results, own_file)
    write_whole(PAGE, page)
