"""Scene.visibility against gn_query_points from C, on a million points over hills.

Usage: overhead.py TIME_POINTS

Both use one library and one thread, and take turns. C is given the same numbers in packed rows, and
its own buffer for the result. Times are the CPU's, as the median ratio x C's median.
"""
from __future__ import annotations

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Iterator

import numpy as np
from numpy.typing import NDArray

import gnomon

Array = NDArray[Any]
SUN = gnomon.Sun((1, -0.2, 0.3))  # As in time_points.c.
TURNS = 25
SIDES = (2, 101)  # Vertices across the hills. With 2 there is least work to hide an overhead.


def hills(side: int, lift: float) -> Array:
    x, z = np.linspace(-100, 100, side)[np.indices((side, side)).reshape(2, -1)]
    return np.column_stack([x, lift + 5 * np.sin(x / 14) * np.cos(z / 20), z])


def grid_triangles(side: int) -> Array:
    corners = np.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1, 1)
    return np.add(corners, [[0, side, 1], [1, side, side + 1]]).astype(np.uint32)


def cases() -> Iterator[tuple[str, Array, Array | None]]:
    points = hills(1000, lift=0.5)
    yield "float32", points.astype(np.float32), None
    yield "float64", points, None
    yield "float64, with normals", points, np.tile([0.0, 1, 0], (len(points), 1))
    yield "float64, by columns as in pandas", np.asfortranarray(points), None


def take_turns(command: list[str], scene: gnomon.Scene, **query: Any) -> Array:
    """Seconds in C and in Python, for each turn but the first, which builds the BVH."""
    turns = []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as c:
        assert c.stdin and c.stdout
        for _ in range(1 + TURNS):
            print(file=c.stdin, flush=True)
            c_seconds, c_sum = map(float, c.stdout.readline().split())
            start = time.process_time()
            lit = scene.visibility(light=SUN, **query)
            turns.append((c_seconds, time.process_time() - start))
            if lit.sum() != c_sum:
                raise SystemExit(f"C finds {c_sum} points lit, and Python {lit.sum()}")
    return np.array(turns[1:])


def compare(program: str, folder: Path, side: int, points: Array, normals: Array | None) -> str:
    def save(name: str, array: Array) -> str:
        (folder / name).write_bytes(array.tobytes())
        return str(folder / name)

    vertices, triangles = hills(side, lift=0).astype(np.float32), grid_triangles(side)
    scene = gnomon.Scene(threads=1)
    scene.add(vertices, triangles)
    command = [program, save("vertices", vertices), save("triangles", triangles)]
    command += [save("points", points), str(points.itemsize)]
    command += [] if normals is None else [save("normals", normals)]
    c, python = take_turns(command, scene, points=points, normals=normals).T
    return f"{np.median(python / c):.2f} x {1000 * np.median(c):.0f} ms"


def main(program: str) -> None:
    scenes = [f"{2 * (side - 1) ** 2:,} triangles" for side in SIDES]
    print(f"| A million points | {' | '.join(scenes)} |")
    print("| --- " * (1 + len(SIDES)) + "|")
    with tempfile.TemporaryDirectory() as folder:
        for name, points, normals in cases():
            cells = [compare(program, Path(folder), side, points, normals) for side in SIDES]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
