"""What a frame of the built-in scene `crowd` costs, in motion."""
from statistics import median

from places import TIME_WALK
from programs import CPU, Method, run_for_report
from results import CrowdFrame, Results
from scale import CROWD_WARM_UP, Part

WALKERS = 200
GL = "auto"

# A software renderer would take minutes over each frame of the larger crowd.
SKIPS_CASTERS = "--skip-casters"


def time_walk(method: Method, backend: str, walkers: int, *flags: str) -> dict[str, float]:
    counts = ["--walkers", str(walkers), "--frames", str(CROWD_WARM_UP + method.frames)]
    size = ["--width", str(method.width), "--height", str(method.height)]
    environment = {"GNOMON_BACKEND": backend}
    report = run_for_report(TIME_WALK, *counts, *size, *flags, environment=environment)
    frames = report["frames"][CROWD_WARM_UP:]
    return {key: median(frame[key] for frame in frames) for key in frames[0]}


def measure(results: Results, technique: str) -> None:
    backend = "cpu" if technique == CPU else "gl"
    cost = time_walk(results.method, backend, WALKERS)
    calls, uploaded = cost["gl_calls"], cost["uploaded_bytes"]
    results.crowds.append(CrowdFrame(backend, WALKERS, calls, uploaded, cost["total_ms"]))
    if technique == GL:
        cost = time_walk(results.method, backend, 10 * WALKERS, SKIPS_CASTERS)
        calls, uploaded = cost["gl_calls"], cost["uploaded_bytes"]
        results.crowds.append(CrowdFrame(backend, 10 * WALKERS, calls, uploaded, None))


def parts() -> list[Part]:
    return [Part("crowd", [GL, CPU], measure)]
