"""Sun hours at the equator on an equinox, where the sun goes from due east through the zenith."""
from datetime import timedelta

import numpy as np
import pytest
from numpy.testing import assert_allclose

import gnomon
from shapes import SQUARE, along_x, roofed

STEP = 1 / 60
HOUR_ANGLE = 15 * np.arange(-12 + STEP / 2, 12, STEP)
TABLE = {"azimuth": np.where(HOUR_ANGLE < 0, 90, 270), "elevation": 90 - abs(HOUR_ANGLE)}


def test_the_compass():
    angles = [0, 90, 0], [0, 0, 90]
    north_east_zenith = -gnomon.sun_directions(*angles, up="z")
    assert_allclose(north_east_zenith, [[0, 1, 0], [1, 0, 0], [0, 0, 1]], atol=1e-15)
    north_east_zenith = -gnomon.sun_directions(*angles, up="y")
    assert_allclose(north_east_zenith, [[0, 0, -1], [1, 0, 0], [0, 1, 0]], atol=1e-15)


@pytest.mark.parametrize("up, axes", [("y", [0, 1, 2]), ("z", [0, 2, 1])])
def test_a_wall_to_the_east_takes_the_morning(up, axes):
    scene = gnomon.Scene()
    scene.add(np.array([[0, 0, -9], [0, 1, -9], [0, 1, 9], [0, 0, 9]])[:, axes], SQUARE)
    distances = np.array([0.5, 1, 3])
    points = along_x(*-distances)[:, axes]
    expected = 12 - np.degrees(np.arctan(1 / distances)) / 15
    directions = gnomon.sun_directions(TABLE["azimuth"], TABLE["elevation"], up=up)
    for suns in TABLE, directions:
        assert_allclose(scene.sun_hours(points, suns, step_hours=STEP, up=up), expected, atol=STEP)
    afternoon = STEP * (HOUR_ANGLE > 0)
    assert_allclose(scene.sun_hours(points, TABLE, step_hours=afternoon, up=up), 6)


def test_a_facade_gets_half_the_day():
    hours = gnomon.Scene().sun_hours((0, 0, 0), TABLE, step_hours=STEP, up="z", normals=(1, 0, 0))
    assert hours == pytest.approx(6)


@pytest.mark.parametrize("step", [timedelta(minutes=1), np.full(len(HOUR_ANGLE), 60, "m8[s]")])
def test_a_step_can_be_a_time_span(step):
    assert gnomon.Scene().sun_hours((0, 0, 0), TABLE, step_hours=step, up="z") == pytest.approx(12)


def test_refraction_counts_where_the_table_has_it():
    table = {"azimuth": [90], "elevation": [-0.3], "apparent_elevation": [0.2]}
    assert gnomon.Scene().sun_hours((0, 0, 0), table, step_hours=2, up="z") == 2


def test_a_sun_with_a_size_is_half_hidden_by_an_edge():
    scene, _ = roofed()
    hours = scene.sun_hours(along_x(1), [(0, -1, 0)], step_hours=4, up="y", angle_degrees=0.53)
    assert_allclose(hours, [2], atol=0.08)


def test_directions_to_the_sun_get_a_warning():
    with pytest.warns(gnomon.ShadowWarning, match="way that the light travels"):
        assert gnomon.Scene().sun_hours((0, 0, 0), [(0, 0, 1)], step_hours=1, up="z") == 0


@pytest.mark.parametrize(
    "suns, step, up, words",
    [
        ([(0, 0, -1), (0, 0, np.nan)], 1, "z", "Sun 1"),
        ([(0, 0, -1), (0, 0, 0)], 1, "z", "Sun 1"),
        ([(0, 0, -1)] * 3, [1, 2], "z", "2 step_hours for 3 suns"),
        ({"azimuth": [0], "height": [9]}, 1, "z", "no apparent_elevation"),
        (TABLE, 1, "x", "up is 'x'"),
    ],
)
def test_bad_suns_are_refused(suns, step, up, words):
    with pytest.raises(ValueError, match=words):
        gnomon.Scene().sun_hours((0, 0, 0), suns, step_hours=step, up=up)
