"""How costs grow. Each part compares two measurements that it makes one after the other."""
import math
import resource
import struct
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import median

from cases import CITY_STREET, SOFT, YARD_SUN, Case, case_of, generated, is_sponza, look
from places import GNOMON, OUT
from programs import CPU, Argument, Method, Report, run
from results import TECHNIQUES, Ratio, Results, Start

CROWD, FEW_MOVERS, NEWCOMERS = 100_000, 1_000, 10
MANY_MESHES = 10_000
CASTER_SIZE = 1  # A third of the space between two of the crowd.
CROWD_WARM_UP = 4  # Frames, until the library has heard back from the GPU.
SMALL_SIDE, LARGE_SIDE = 500, 1000  # A mesh has about its side squared in triangles.

# Proportional growth, with room for sorting's logarithm and for caches that no longer hold it all.
GROWTH_GOAL = 1.25 * (LARGE_SIDE / SMALL_SIDE) ** 2

# An upload takes from one to three calls, by where in a texture's row it ends.
CALLS_GOAL = 1.01


@dataclass(frozen=True)
class Part:
    name: str
    techniques: list[str]
    measure: Callable[[Results, str], None]


def shrunk(method: Method) -> Method:
    """For figures of the CPU's work, which hardly depends on the picture's size."""
    return replace(method, width=max(method.width // 4, 1), height=max(method.height // 4, 1))


def shadow_ms(method: Method, case: Case, technique: str, *flags: Argument) -> float:
    """The CPU's times are too short to take as a difference of two frames."""
    report = method.bench(case.scene, technique, *case.flags, *flags)
    return float(report["render_ms" if technique == CPU else "shadow_ms"])


def city(results: Results, technique: str) -> None:
    def walk(method: Method, case: Case) -> float:
        return shadow_ms(method, case, technique, "--motion", "camera", "--filter", "hard")

    method = results.method
    larger = walk(method, replace(CITY_STREET, scene=generated("city-10x")))
    base = walk(method, CITY_STREET)
    finer = walk(replace(method, width=2 * method.width, height=2 * method.height), CITY_STREET)
    results.ratios += [
        Ratio("Ten times the city", technique, larger, base, "ms", 1.3 if technique == CPU else 2),
        Ratio("Four times the pixels", technique, finer, base, "ms", 4),
    ]


def write_terrain(path: Path, side: int) -> None:
    across = round(side / math.sqrt(2))
    row = across + 1
    with path.open("wb") as file:
        file.write(
            f"ply\nformat binary_little_endian 1.0\nelement vertex {row * row}\n"
            "property float x\nproperty float y\nproperty float z\n"
            f"element face {2 * across * across}\nproperty list uchar int vertex_indices\n"
            "end_header\n".encode()
        )
        for z, x in (divmod(i, row) for i in range(row * row)):
            file.write(struct.pack("<3f", x, math.sin(x / 9) * math.cos(z / 7), z))
        for a in (z * row + x for z in range(across) for x in range(across)):
            file.write(struct.pack("<B3iB3i", 3, a, a + row, a + 1, 3, a + 1, a + row, a + row + 1))


def children_cpu_ms() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1e3 * (usage.ru_utime + usage.ru_stime)


def loading(results: Results, _: str) -> None:
    def load_ms(side: int) -> float:
        path = OUT / "scenes" / "terrain.ply"
        write_terrain(path, side)
        start = children_cpu_ms()
        run(GNOMON, "info", path)
        return children_cpu_ms() - start

    large, small = load_ms(LARGE_SIDE), load_ms(SMALL_SIDE)
    what = "Loading four times the triangles"
    results.ratios.append(Ratio(what, "", large, small, "ms", GROWTH_GOAL))


def preparing(results: Results, technique: str) -> None:
    def prepare_ms(side: int) -> float:
        flags: list[Argument] = ["--casters", 1, "--sides", side, "--skip-casters"]
        report = shrunk(results.method).crowd(technique, *flags)
        return float(report["making"]["own_ms"] + report["frames"][0]["own_ms"])

    large, small = (min(prepare_ms(side) for _ in range(2)) for side in (LARGE_SIDE, SMALL_SIDE))
    what = "Preparing four times the triangles"
    results.ratios.append(Ratio(what, technique, large, small, "ms", GROWTH_GOAL))


def crowd(results: Results, technique: str) -> None:
    def warm_frame(casters: int, movers: int, newcomers: int = 0) -> Report:
        flags: list[Argument] = ["--casters", casters, "--movers", movers, "--newcomers", newcomers]
        flags += ["--frames", CROWD_WARM_UP + results.method.frames, "--skip-casters"]
        flags += ["--caster-size", CASTER_SIZE]
        frames = shrunk(results.method).crowd(technique, *flags)["frames"][CROWD_WARM_UP:]
        return {key: median(frame[key] for frame in frames) for key in ("own_ms", "gl_calls")}

    few, all_ = warm_frame(CROWD, FEW_MOVERS), warm_frame(CROWD, CROWD)
    changing, thinner = warm_frame(CROWD, FEW_MOVERS, NEWCOMERS), warm_frame(
        CROWD // 10, CROWD // 10
    )
    moving = f"CPU time with {FEW_MOVERS:,} of {CROWD:,} casters moving, against all"
    starting = f"The same, if {NEWCOMERS} start and {NEWCOMERS} stop in each frame"
    calls = f"GL calls for {CROWD:,} casters, against {CROWD // 10:,}"
    results.ratios += [
        Ratio(moving, technique, few["own_ms"], all_["own_ms"], "ms", 0.1),
        Ratio(starting, technique, changing["own_ms"], all_["own_ms"], "ms", 0.1),
        Ratio(calls, technique, all_["gl_calls"], thinner["gl_calls"], "calls", CALLS_GOAL),
    ]


def meshes(results: Results, technique: str) -> None:
    def still_ms(*flags: Argument) -> float:
        count = [
            "--casters",
            str(MANY_MESHES),
            "--frames",
            str(CROWD_WARM_UP + results.method.frames),
        ]
        frames = shrunk(results.method).crowd(technique, *count, *flags)["frames"][CROWD_WARM_UP:]
        return float(median(frame["total_ms"] for frame in frames))

    what = f"A still frame of {MANY_MESHES:,} meshes, against as many casters of one"
    results.ratios.append(Ratio(what, technique, still_ms("--own-meshes"), still_ms(), "ms", 2))


def start(results: Results, technique: str) -> None:
    report = results.method.crowd(technique, is_cold=True)
    first_ms = report["making"]["total_ms"] + report["frames"][0]["total_ms"]
    results.starts.append(Start(technique, first_ms, report["programs"], report["programs_used"]))


def lamps(hall: Case, results: Results, technique: str) -> None:
    places = [f"{-10.5 + 3 * i},1.2,{-4.5 + 3 * k}" for i in range(8) for k in range(4)]
    lit = replace(hall, light=" ".join(f"--point {place},range=4" for place in places))
    many, one = (shadow_ms(results.method, case, technique) for case in (lit, hall))
    what = f"{len(places)} lamps of range 4 against one unlimited, in {hall.name}"
    results.ratios.append(Ratio(what, technique, many, one, "ms", 6 if technique == CPU else 8))


def soft(results: Results, _: str) -> None:
    for case in SOFT:
        by_map = shadow_ms(results.method, case, "map")
        for technique, goal in ((CPU, 0.5), ("exact", 6)):
            by_rays = shadow_ms(results.method, case, technique)
            what = f"Rays against `map`, in {case.name}"
            results.ratios.append(Ratio(what, technique, by_rays, by_map, "ms", goal))
        hard = shadow_ms(results.method, case, "map", "--filter", "hard")
        what = f"A penumbra against a hard edge, in {case.name}"
        results.ratios.append(Ratio(what, "map", by_map, hard, "ms", 3))


def lookup(scenes: list[Path], results: Results, technique: str) -> None:
    for case in [YARD_SUN, SOFT[0], *map(case_of, filter(is_sponza, scenes))]:
        paths = ("lookup", "mask")
        by_lookup, by_mask = (
            shadow_ms(results.method, case, technique, "--path", p) for p in paths
        )
        what = f"`gn_shadow` against masks, in {case.name}"
        results.ratios.append(Ratio(what, technique, by_lookup, by_mask, "ms", 3))


def memory(results: Results, technique: str) -> None:
    lamps = [f"--point={x},3,{z},range=8" for x in (-4, 0, 4) for z in (-4, 4)]
    paths = [
        ("masks", 30, ["--path=mask"]),
        ("the lookup, with 6 lamps", 90, ["--path=lookup", *lamps]),
    ]
    for what, goal, flags in paths:
        report = Method(640, 360, 1).bench(YARD_SUN.scene, technique, *YARD_SUN.flags, *flags)
        what = f"Memory at 640x360 in {YARD_SUN.name} for {what}, against its goal"
        results.ratios.append(Ratio(what, technique, report["memory_mb"], goal, "MB", 1))


def choose_hall(scenes: list[Path]) -> Case:
    for scene in filter(is_sponza, scenes):
        return Case("Sponza", scene, look("-10,2,-0.8", "5,3.5,0.5", 65), "--point -1,1.2,0.9")
    return replace(YARD_SUN, name="the yard", light="--point 1.5,2.5,1.5")


def parts(scenes: list[Path]) -> list[Part]:
    return [
        Part("scale-city", ["map", "virtual", CPU], city),
        Part("scale-loading", [""], loading),
        Part("scale-preparing", ["volume", "map", "virtual", "exact"], preparing),
        Part("scale-crowd", ["map", "virtual", "exact"], crowd),
        Part("scale-meshes", ["map", "exact", CPU], meshes),
        Part("scale-start", TECHNIQUES, start),
        Part("scale-lamps", ["map", CPU], partial(lamps, choose_hall(scenes))),
        Part("scale-lookup", ["map"], partial(lookup, scenes)),
        Part("scale-memory", ["map"], memory),
        Part("scale-soft", [""], soft),
    ]
