"""Hours of sun on a courtyard's floor at midsummer, spread over processes by Dask.

For other machines, give Client your scheduler's address, and install gnomon on its workers.
"""
from __future__ import annotations

import numpy as np
from dask.distributed import Client
from numpy.typing import NDArray

import gnomon

LATITUDE, DECLINATION = np.radians([52.5, 23.44])
STEP_HOURS = 1 / 6


def courtyard(half_width: float, height: float) -> gnomon.Scene:
    """Four walls, with z up."""
    scene = gnomon.Scene(threads=1)  # Dask's workers already fill the cores.
    corners = [[x, half_width, z] for x in (-half_width, half_width) for z in (0, height)]
    wall = scene.add(corners, [[0, 1, 2], [2, 1, 3]])
    quarter_turn = np.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]])
    for turns in 1, 2, 3:
        scene.add(wall, transform=np.linalg.matrix_power(quarter_turn, turns))
    return scene


def midsummer_suns() -> NDArray[np.float64]:
    """Good to about a degree. For real work, pass pvlib's table of solar positions instead."""
    hour_angle = np.radians(15 * np.arange(-12 + STEP_HOURS / 2, 12, STEP_HOURS))
    to_meridian, to_pole = np.cos(DECLINATION) * np.cos(hour_angle), np.sin(DECLINATION)
    east = -np.cos(DECLINATION) * np.sin(hour_angle)
    north = to_pole * np.cos(LATITUDE) - to_meridian * np.sin(LATITUDE)
    up = to_pole * np.sin(LATITUDE) + to_meridian * np.cos(LATITUDE)
    return np.column_stack([-east, -north, -up])


def hours_in_row(points: NDArray[np.float64], scene: gnomon.Scene) -> NDArray[np.float64]:
    return scene.sun_hours(points, midsummer_suns(), step_hours=STEP_HOURS, up="z")


def main() -> None:
    x, y = np.meshgrid(np.linspace(-9, 9, 7), np.linspace(9, -9, 7))
    floor = np.stack([x, y, np.zeros_like(x)], axis=-1)
    with Client(n_workers=2, threads_per_worker=1, dashboard_address="127.0.0.1:0") as client:
        scene = client.scatter(courtyard(10, 8), broadcast=True)  # Sent once to each worker.
        rows = client.gather(client.map(hours_in_row, list(floor), scene=scene))
    print("Hours of sun, with north at the top:")
    for row in rows:
        print(*(f"{hours:5.2f}" for hours in row))


if __name__ == "__main__":
    main()
