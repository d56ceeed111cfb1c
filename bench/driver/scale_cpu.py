"""The costs that are particular to the CPU back end."""
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from cases import GENERATED, HILLS_DUSK, Case, case_of
from places import TIME_PREPARING
from programs import CPU, Unsupported, run_for_report
from results import Ratio, Results
from scale import Part, shadow_ms

PLAIN_HOST = ["--normals", "depth", "--depth", "24"]


def plain_host(cases: list[Case], results: Results, technique: str) -> None:
    times = {
        case.name: (
            shadow_ms(results.method, case, technique, *PLAIN_HOST),
            shadow_ms(results.method, case, technique, "--filter", "hard"),
        )
        for case in cases
    }
    worst = max(times, key=lambda name: times[name][0] / times[name][1])
    plain, full = (sum(each) for each in zip(*times.values()))
    what = "The default filter on a plain host against `hard` on a full one, in all cases"
    results.ratios += [
        Ratio(what, technique, plain, full, "ms", 2.5),
        Ratio(f"The same in the worst case, {worst}", technique, *times[worst], "ms", 2.5),
    ]


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    allowed = os.sched_getaffinity(0)
    if len(allowed) < count:
        raise Unsupported(f"one part needs {count} cores")
    os.sched_setaffinity(0, sorted(allowed)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def cores(results: Results, technique: str) -> None:
    def ms_on(count: int) -> float:
        with on_cores(count):
            return shadow_ms(results.method, HILLS_DUSK, technique)

    what = f"Two cores against one, in {HILLS_DUSK.name}"
    results.ratios.append(Ratio(what, technique, ms_on(2), ms_on(1), "ms", 1 / 1.7))


def preparing(results: Results, technique: str) -> None:
    report = run_for_report(TIME_PREPARING)
    time = "Preparing a million triangles, against Embree"
    memory = "Their bytes for each triangle"
    results.ratios += [
        Ratio(time, technique, report["ms"], report["embree_ms"], "ms", 2),
        Ratio(memory, technique, report["bytes"], report["triangles"], "triangles", 100),
    ]


def parts(scenes: list[Path]) -> list[Part]:
    cases = GENERATED + [case_of(scene) for scene in scenes]
    return [
        Part("scale-plain-host", [CPU], partial(plain_host, cases)),
        Part("scale-cores", [CPU], cores),
        Part("scale-bvh", [CPU], preparing),
    ]
