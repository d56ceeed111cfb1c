"""Results as Markdown. Each renderer has a column, and the first gives the rest of the figures."""
from collections.abc import Iterable
from statistics import geometric_mean

from programs import CPU
from results import CACHING, EMBREE, MOTIONS, OGRE, OSG, Entry, Ratio, Results

RIVALS = {"volume": OGRE, "map": OSG, "virtual": OSG, "exact": OSG, CPU: OSG}


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    cells = ([cell.replace("|", r"\|") for cell in line] for line in lines)
    return "".join(f"| {' | '.join(line)} |\n" for line in cells)


def named(contender: str) -> str:
    if contender == CPU:
        return "`exact` on the CPU"
    return contender if contender in (OSG, OGRE, EMBREE, "") else f"`{contender}`"


def rounded(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 10 else f"{value:.2g}"


def find(results: Results, case: str, contender: str) -> Entry | None:
    return next((e for e in results.entries if (e.case, e.contender) == (case, contender)), None)


def speed_up(results: Results, entry: Entry) -> float | None:
    rival = find(results, entry.case, RIVALS.get(entry.contender, ""))
    if not rival or min(rival.shadow_ms, entry.shadow_ms) <= 0:
        return None
    return rival.shadow_ms / entry.shadow_ms


def time_cell(results: Results, case: str, contender: str) -> str:
    entry = find(results, case, contender)
    if not entry:
        return ""
    faster = speed_up(results, entry)
    return f"{rounded(entry.shadow_ms)} ms" + (f", {faster:.2f}x" if faster else "")


def mean_cell(results: Results, contender: str) -> str:
    found = [speed_up(results, e) for e in results.entries if e.contender == contender]
    return f"{geometric_mean(filter(None, found)):.2f}x" if any(found) else ""


def race_table(runs: list[Results]) -> str:
    first: dict[str, dict[str, Entry]] = {}
    for entry in (entry for run in runs for entry in run.entries):
        first.setdefault(entry.case, {}).setdefault(entry.contender, entry)
    rows = [
        ["" if i else case, named(e.contender), f"{e.error_percent:.3f}%"]
        + ["" if e.memory_mb is None else f"{rounded(e.memory_mb)} MB"]
        + [time_cell(run, case, e.contender) for run in runs]
        for case, entries in first.items()
        for i, e in enumerate(entries.values())
    ]
    means = {name: [mean_cell(run, name) for run in runs] for name in RIVALS}
    raced = [name for name in means if any(means[name])]
    rows += [
        ["" if i else "Geometric mean", named(name), "", "", *means[name]]
        for i, name in enumerate(raced)
    ]
    return table(
        ["Case", "Shadows", "Error", "Memory", *(f"Time on {r.label}" for r in runs)], rows
    )


def trace_times(results: Results) -> dict[str, tuple[float, float]]:
    """By case: the CPU back end's and Embree's, from memory to memory."""
    return {
        e.case: (e.cpu_trace_ms, peer.shadow_ms)
        for e in results.entries
        if e.cpu_trace_ms and (peer := find(results, e.case, EMBREE))
    }


def embree_table(runs: list[Results]) -> str:
    rows = []
    for run in runs:
        times = trace_times(run)
        rows += [
            [case, f"{ours:.1f} ms", f"{theirs:.1f} ms", f"{theirs / ours:.2f}x"]
            for case, (ours, theirs) in times.items()
        ]
        if times:
            mean = geometric_mean(theirs / ours for ours, theirs in times.values())
            rows.append([f"Geometric mean, on {run.machine}", "", "", f"{mean:.2f}x"])
    return table(["Case", "`cpu_trace_ms`", "Embree's packets", "As fast"], rows) if rows else ""


def motion_cell(results: Results, technique: str, motion: str) -> str:
    cases = {e.case for e in results.cached}
    found = [
        e
        for e in results.entries + results.cached
        if (e.contender, e.motion) == (technique, motion) and e.case in cases
    ]
    if not found:
        return ""
    times = ", ".join(rounded(e.shadow_ms) for e in found)
    faster = [x for e in found if (x := speed_up(results, e))]
    return f"{times} ms" + (f"; {geometric_mean(faster):.2f}x" if len(faster) == len(found) else "")


def motion_table(runs: list[Results]) -> str:
    cases = ", ".join(dict.fromkeys(e.case for run in runs for e in run.cached))
    rows = (
        ["" if i else named(technique), f"`{motion}`"]
        + [motion_cell(run, technique, motion) for run in runs]
        for technique in CACHING
        for i, motion in enumerate(["light", *MOTIONS])
    )
    return table(["Shadows", "`--motion`", *(f"{cases} on {r.label}" for r in runs)], rows)


def ratio_cell(results: Results, row: Ratio) -> str:
    for r in results.ratios:
        if (r.what, r.technique) != (row.what, row.technique):
            continue
        both = f"{rounded(r.value)} / {rounded(r.base)} {r.unit}"
        if min(r.value, r.base) <= 0:
            return f"lost in noise: {both}"
        is_over = r.value / r.base > r.goal
        return f"{r.value / r.base:.2f} = {both}" + (", **over**" if is_over else "")
    return ""


def ratio_table(runs: list[Results]) -> str:
    first: dict[str, dict[str, Ratio]] = {}
    for ratio in (ratio for run in runs for ratio in run.ratios):
        first.setdefault(ratio.what, {}).setdefault(ratio.technique, ratio)
    rows = (
        ["" if i else what, named(r.technique), f"{r.goal:.3g}"] + [ratio_cell(x, r) for x in runs]
        for what, ratios in first.items()
        for i, r in enumerate(ratios.values())
    )
    return table(["Ratio", "Shadows", "Goal, at most", *(f"On {r.label}" for r in runs)], rows)


def start_table(runs: list[Results]) -> str:
    times = [{s.technique: f"{rounded(s.first_picture_ms)} ms" for s in r.starts} for r in runs]
    first = {start.technique: start for run in reversed(runs) for start in run.starts}
    rows = (
        [named(name), str(s.programs), str(s.programs_used), *(t.get(name, "") for t in times)]
        for name, s in first.items()
    )
    header = [
        "Shadows",
        "Programs compiled",
        "Used",
        *(f"First picture on {r.label}" for r in runs),
    ]
    return table(header, rows)


def crowd_table(runs: list[Results]) -> str:
    times = [{(c.backend, c.walkers): c.ms for c in run.crowds} for run in runs]
    first = {(c.backend, c.walkers): c for run in reversed(runs) for c in run.crowds}
    rows = (
        [f"`{c.backend}`", f"{c.walkers:,}", rounded(c.gl_calls)]
        + [f"{rounded(c.uploaded_bytes / 1e6)} MB" if c.backend == "gl" else ""]
        + [f"{rounded(ms)} ms" if (ms := own.get(key)) else "" for own in times]
        for key, c in first.items()
    )
    header = ["Back end", "Characters", "GL calls", "Uploaded"]
    return table(header + [f"Time on {r.label}" for r in runs], rows)


def describe_runs(runs: list[Results]) -> str:
    lines = [
        f"- {r.label} is `{r.renderer}`, with {r.machine}: "
        f"{r.method.size}, medians of {r.method.frames} frames.\n"
        + "".join(f"  - {note}\n" for note in r.notes)
        for r in runs
    ]
    if all(run.is_on_cpu for run in runs):
        lines.append("- **No GPU has been measured.** A GPU will rank these differently.\n")
    return "".join(lines)


def blocks(runs: list[Results]) -> dict[str, str]:
    """By the names that mark their places in the docs. One with no figures is empty."""
    return {
        "renderers": describe_runs(runs),
        "race": race_table(runs) if any(run.entries for run in runs) else "",
        "embree": embree_table(runs),
        "motion": motion_table(runs) if any(run.cached for run in runs) else "",
        "scale": ratio_table(runs) if any(run.ratios for run in runs) else "",
        "crowd": crowd_table(runs) if any(run.crowds for run in runs) else "",
        "start": start_table(runs) if any(run.starts for run in runs) else "",
    }
