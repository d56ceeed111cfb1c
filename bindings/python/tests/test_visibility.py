"""Lights and casters, against geometry."""
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose

import gnomon
from shapes import DOWN, along_x, hills, roofed, sheet


def lit(scene, *xs, light=DOWN, **options):
    return scene.visibility(along_x(*xs), light, **options).tolist()


def test_a_sun_casts_along_its_direction():
    scene, _ = roofed()
    assert scene.visibility(along_x(0), DOWN).dtype == np.float32
    assert lit(scene, -1.01, -0.99, 0.99, 1.01) == [1, 0, 0, 1]
    assert lit(scene, 0.99, 1.01, 2.99, 3.01, light=gnomon.Sun((2, -1, 0))) == [1, 0, 0, 1]


def test_a_point_light_magnifies_and_has_a_range():
    lamp = gnomon.Point((0, 2, 0.25), range=np.hypot(2, 5))
    assert lit(roofed()[0], 1.99, 2.01, 4.99, 5.01, light=lamp) == [0, 1, 1, 0]


def test_a_spot_has_a_cone():
    spot = gnomon.Spot((0, 3, 0.25), direction=(0, -1, 0), cone_degrees=90)
    assert lit(roofed()[0], 1.49, 1.51, 2.99, 3.01, light=spot) == [0, 1, 1, 0]


@pytest.mark.parametrize(
    "light, radius_at_edge",
    [
        (gnomon.Sun((0, -1, 0), angle_degrees=10, quality="high"), np.tan(np.radians(5))),
        (gnomon.Point((1, 100, 0.25), radius=5), 5 / 99),
        (gnomon.Spot((1, 100, 0.25), (0, -1, 0), 60, radius=5), 5 / 99),
    ],
)
def test_a_soft_light_shows_a_segment_of_its_disc(light, radius_at_edge):
    t = np.linspace(-1, 1, 9)
    segment = 0.5 + (t * np.sqrt(1 - t * t) + np.arcsin(t)) / np.pi
    assert_allclose(lit(roofed()[0], *1 + t * radius_at_edge, light=light), segment, atol=0.02)


def test_no_light_comes_from_behind_a_normal():
    scene, _ = roofed()
    assert lit(scene, 5, 6, normals=[[0, 1, 0], [0, -1, 0]]) == [1, 0]
    assert lit(scene, 5, 6, normals=(0, -1, 0)) == [0, 0]


def test_glass_lets_its_share_through():
    scene = gnomon.Scene()
    scene.add(*sheet(), transparency=0.5, tint=(1, 0.5, 0))
    assert_allclose(lit(scene, 0.5, 5, colored=True), [[1, 0.75, 0.5], [1, 1, 1]], atol=0.01)
    assert_allclose(lit(scene, 0.5), [0.75], atol=0.01)


@pytest.mark.parametrize(
    "transform",
    [
        (5, 0, 0),
        [[1, 0, 0, 5], [0, 1, 0, 0], [0, 0, 1, 0]],
        np.asfortranarray([[0, 0, 1, 5], [0, 1, 0, 0], [-1, 0, 0, 0], [0, 0, 0, 1]], "f4"),
        [[1, 5, 0], [0, 1, 0], [0, 0, 1]],
    ],
)
def test_a_move_replaces_the_transform(transform):
    scene, roof = roofed()
    scene.move(roof, (-9, 0, 0))
    scene.move(roof, transform)
    assert lit(scene, 0, 3.99, 4.01, 5.99, 6.01) == [1, 1, 0, 0, 1]


def test_casters_share_a_mesh_until_the_last_is_removed():
    scene, roof = roofed()
    twin = scene.add(roof, transform=(5, 0, 0))
    assert scene.casters == (roof, twin) and lit(scene, 0, 5, 6.5) == [0, 0, 1]
    scene.deform(roof, sheet(2)[0])
    scene.remove(roof)
    assert lit(scene, 0, 5, 6.5) == [1, 0, 0]
    scene.remove(twin)
    assert scene.casters == () and lit(scene, 0, 5, 6.5) == [1, 1, 1]


def test_a_mesh_can_be_an_object_a_soup_or_flat_indices():
    vertices, faces = sheet()
    mesh = SimpleNamespace(vertices=vertices, faces=faces)
    for arguments in [mesh], [vertices[faces]], [vertices, faces.ravel()]:
        scene = gnomon.Scene()
        scene.add(*arguments)
        assert lit(scene, -0.9, 0.9, 1.1) == [0, 0, 1]


@pytest.mark.parametrize("offset", [(0, 0, 0), (150, 3, 150), (512345.678, 321.1, -5712345.678)])
def test_a_surface_in_doubles_does_not_shade_its_own_points(offset):
    vertices, triangles = hills(60)
    vertices += offset
    scene = gnomon.Scene()
    scene.add(vertices, triangles)
    centers, sun = vertices[triangles].mean(axis=1), gnomon.Sun((0.3, -1, 0.2))
    assert scene.visibility(centers, sun).all()
    inner = abs(centers - offset).max(axis=1) < 95
    assert not scene.visibility(centers[inner] - (0, 0.001, 0), sun).any()


def test_map_coordinates_keep_their_millimetres_through_a_turn():
    vertices, triangles = sheet()
    place = np.array([512345.678, 0, -5712345.678])
    scene = gnomon.Scene()
    roof = scene.add(vertices + place, triangles)
    assert scene.visibility(along_x(0.999, 1.001) + place, DOWN).tolist() == [0, 1]
    scene.move(roof, np.diag([-1, 1, -1]))
    assert scene.visibility(along_x(0.999, 1.001) - place, DOWN).tolist() == [0, 1]
