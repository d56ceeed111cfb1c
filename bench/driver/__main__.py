"""Measures gnomon beside its peers, and how its costs grow. docs/figures.md has the method."""
import argparse
import os
import re
import sys
import time
from collections.abc import Callable
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

import cases
import crowd
import plot
import scale
import scale_cpu
import sun_hours
import tables
from places import OUT
from programs import CPU, Failure, Method, Unsupported
from publish import PAGE, publish
from race import race
from results import Results, load, save, write_whole

Steps = dict[str, Callable[[Results], None]]

LAST_WHOLE_RUN = OUT / "last-whole-run.json"


def scene_file(text: str) -> Path:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"{text} is not a file; --only chooses a case by name")
    return Path(text).resolve()


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number above 0')
    return int(text)


def size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d+)[xX](\d+)", text)):
        raise argparse.ArgumentTypeError(f'"{text}" is not like 1280x720')
    return positive(match[1]), positive(match[2])


def parse_arguments() -> argparse.Namespace:
    usual = Method()
    parser = argparse.ArgumentParser("./dev bench", description=__doc__)
    add = parser.add_argument
    add("scenes", nargs="*", type=scene_file, metavar="SCENE", help="a model to measure as well")
    add("--only", action="append", metavar="PATTERN", help="such as 'city-*' or 'scale-*'")
    add("--size", type=size, default=(usual.width, usual.height), metavar="WxH")
    add("--frames", type=positive, default=usual.frames, metavar="N", help="how many are timed")
    add("--publish", action="store_true", help="then rewrite the docs' figures for this renderer")
    add("--publish-last", action="store_true", help="do that from the last whole run instead")
    arguments = parser.parse_intermixed_args()
    arguments.is_whole = not arguments.only and arguments.size == (usual.width, usual.height)
    if arguments.publish and not arguments.is_whole:
        parser.error("--publish needs a whole run; leave out --only and --size")
    return arguments


def measure_part(part: scale.Part, results: Results) -> None:
    for technique in part.techniques:
        try:
            part.measure(results, technique)
        except Unsupported as reason:
            results.leave_out(f"{technique} is left out of the figures of scale", reason)


def choose_steps(scenes: list[Path], patterns: list[str] | None) -> Steps:
    parts = scale.parts(scenes) + scale_cpu.parts(scenes) + crowd.parts() + sun_hours.parts()
    steps: Steps = {part.name: partial(measure_part, part) for part in parts}
    for case in cases.GENERATED + [cases.case_of(scene) for scene in scenes]:
        if case.name in steps:
            raise Failure(f"{case.scene} would be a second {case.name}; rename it or leave it out")
        steps[case.name] = partial(race, case=case)
    for pattern in patterns or []:
        if not any(fnmatch(name, pattern) for name in steps):
            raise Failure(f"--only {pattern} matches none of {', '.join(steps)}")
    return {n: step for n, step in steps.items() if any(fnmatch(n, p) for p in patterns or ["*"])}


def describe_machine(instruction_set: str) -> str:
    cpu = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    model = f" of {cpu[1]}" if cpu else ""
    return f"{len(os.sched_getaffinity(0))} cores{model}, tracing with `{instruction_set}`"


def measure(steps: Steps, method: Method) -> Results:
    cases.unpack_scenes()
    probe = Method(16, 16, 1).bench(cases.YARD_SUN.scene, CPU)
    results = Results(probe["renderer"], describe_machine(probe["instruction_set"]), method)
    for number, (name, step) in enumerate(steps.items(), 1):
        print(f"[{number}/{len(steps)}] {name}", end=" ", file=sys.stderr, flush=True)
        start = time.monotonic()
        step(results)
        print(f"({time.monotonic() - start:.0f} s)", file=sys.stderr)
        save(results, OUT / "results.json")
    return results


def report(results: Results) -> None:
    text = "\n".join(filter(None, tables.blocks([results]).values()))
    print(text, end="")
    write_whole(OUT / "results.md", text)
    picture = OUT / "error-against-time.svg"
    picture.unlink(missing_ok=True)
    if results.entries:
        plot.draw(results, picture)
    print(f"The results and the masks are in {OUT}", file=sys.stderr)


def main() -> None:
    arguments = parse_arguments()
    if not arguments.publish_last:
        width, height = arguments.size
        steps = choose_steps(arguments.scenes, arguments.only)
        results = measure(steps, Method(width, height, arguments.frames))
        if arguments.is_whole:
            save(results, LAST_WHOLE_RUN)
        report(results)
    if arguments.publish or arguments.publish_last:
        if not LAST_WHOLE_RUN.exists():
            raise Failure("There is no whole run to publish; run ./dev bench --publish")
        publish(load(LAST_WHOLE_RUN))
        print(f"Rewrote {PAGE}", file=sys.stderr)


if __name__ == "__main__":
    try:
        main()
    except (Failure, OSError) as failure:
        sys.exit(f"\nbench: {failure}")
    except KeyboardInterrupt:
        sys.exit(130)
