"""The error, time and memory of every technique and peer, on one case."""
import os
from itertools import product
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter, ImageStat

from cases import Case
from places import DESCRIBE_SHOT, GNOMON, OUT, PEERS
from programs import CPU, Argument, Failure, Report, Unsupported, run, run_for_report
from results import CACHING, EMBREE, MOTIONS, OGRE, OSG, TECHNIQUES, Entry, Results

PEER_PROGRAMS = {
    OSG: PEERS / "osg_maps",
    OGRE: PEERS / "ogre_volumes",
    EMBREE: PEERS / "embree_packets",
}
PLAIN_HOST = ("--normals", "depth", "--depth", "24")
FINER = 3  # The reference's samples across a pixel.


def mask_path(case: Case, name: str) -> Path:
    return OUT / "masks" / f"{case.name}-{name}.png"


def error_percent(mask: Path, reference: Path, counted: Path) -> float:
    """How far the mask lies outside what the reference has within each pixel, on average."""
    ours, truth, where = (Image.open(path).convert("L") for path in (mask, reference, counted))
    if not where.getbbox():
        raise Failure(f"No pixel faces the light in {counted}, so there is no error to measure")
    least, most = (
        truth.filter(rank(FINER)).resize(ours.size, Image.Resampling.NEAREST)
        for rank in (ImageFilter.MinFilter, ImageFilter.MaxFilter)
    )
    outside = ImageChops.add(ImageChops.subtract(least, ours), ImageChops.subtract(ours, most))
    return 100 * float(ImageStat.Stat(outside, where).mean[0]) / 255


def contenders(case: Case) -> list[str]:
    left_out = ([] if case.has_floor else ["planar"]) + (
        [] if case.is_for_volumes else ["volume", OGRE]
    )
    return [name for name in [*TECHNIQUES, CPU, OSG, OGRE, EMBREE] if name not in left_out]


def heats(case: Case) -> list[tuple[str, str]]:
    """Each is a contender, and what moves."""
    cached = list(product(CACHING, MOTIONS)) if case.is_for_caches else []
    return [(name, "light") for name in contenders(case)] + cached


def time_peer(results: Results, peer: str, scene: Path, *flags: Argument) -> Report:
    method = results.method
    command: list[Argument] = [PEER_PROGRAMS[peer], scene, *flags, "--size", method.size]
    # A virtual display has no GPU, and a real one might be too small or be in use.
    if peer == OGRE and (results.is_on_cpu or not os.environ.get("DISPLAY")):
        command = ["xvfb-run", "-a", "-s", f"-screen 0 {method.size}x24", *command]
    report = run_for_report(*command, "--frames", method.frames)
    if peer != EMBREE and report["renderer"] != results.renderer:
        raise Unsupported(f"it ran on another renderer, {report['renderer']}")
    return report


def time_contender(
    results: Results, name: str, motion: str, scene: Path, *flags: Argument
) -> Report:
    if name in PEER_PROGRAMS:
        return time_peer(results, name, scene, *flags)
    floor = ["--plane", "0,1,0,0"] if name == "planar" else []
    return results.method.bench(scene, name, *flags, *floor, *PLAIN_HOST, "--motion", motion)


def time_as_embree(results: Results, case: Case, shot: list[str]) -> float:
    """With one ray for each pixel, from depths and face normals."""
    return float(results.method.bench(case.scene, CPU, *shot, "--filter", "hard")["cpu_trace_ms"])


def race(results: Results, case: Case) -> None:
    reference, counted = mask_path(case, "reference"), mask_path(case, "counted")
    reference.parent.mkdir(parents=True, exist_ok=True)
    size = ["--size", results.method.size]
    shot = run(DESCRIBE_SHOT, case.scene, *case.flags, *size, "--mask", counted).split()
    fine = ["--size", "x".join(str(FINER * int(side)) for side in results.method.size.split("x"))]
    run(GNOMON, "render", case.scene, *shot, *fine, "--technique", "reference", "--mask", reference)
    for name, motion in heats(case):
        mask = mask_path(case, name if motion == "light" else f"{name}-{motion}")
        mask.unlink(missing_ok=True)
        try:
            report = time_contender(results, name, motion, case.scene, *shot, "--mask", mask)
        except Unsupported as reason:
            results.leave_out(f"{name} is left out of {case.name}", reason)
            continue
        error = round(error_percent(mask, reference, counted), 5)
        ms = max(report["shadow_ms"], report["render_ms"] if name == CPU else 0)
        trace_ms = time_as_embree(results, case, shot) if name == CPU else None
        entry = Entry(case.name, name, error, ms, report.get("memory_mb"), motion, trace_ms)
        (results.entries if motion == "light" else results.cached).append(entry)
