"""Masks of a roof over a floor, against each pixel's own ray."""
import numpy as np
import pytest
from numpy.testing import assert_allclose

import gnomon
from shapes import DOWN, opencv_view, opengl_view, perspective, sheet

WIDTH, HEIGHT, FOCAL, NEAR, FAR = 160, 120, 150, 0.5, 60
EYE, TARGET = np.array([4.0, 3, 5]), (0, 0, 0)
SUN = gnomon.Sun((0.5, -1, 0.8))
CENTERED = np.array([[FOCAL, 0, (WIDTH - 1) / 2], [0, FOCAL, (HEIGHT - 1) / 2], [0, 0, 1]])
SKEWED = np.array([[FOCAL, 9, 61.3], [0, 1.2 * FOCAL, 72.8], [0, 0, 1]])


def make_scene(unit=1.0, with_floor=True):
    scene = gnomon.Scene()
    scene.add(*sheet(unit, unit))
    if with_floor:
        scene.add(*sheet(12 * unit, 0))
    return scene


def truth(intrinsics, shift=(0, 0)):
    """Each pixel's z, and whether it is lit, with the top row first."""
    u, v = np.meshgrid(np.arange(WIDTH) + shift[0], np.arange(HEIGHT) + shift[1])
    rays = np.stack([u, v, np.ones_like(u)], -1) @ np.linalg.inv(intrinsics).T
    rays = rays @ opencv_view(EYE, TARGET)[:, :3]
    z, lit = np.full(u.shape, np.inf), np.ones(u.shape)
    for half, height in (12, 0), (1, 1):
        along = (height - EYE[1]) / rays[..., 1]
        points = EYE + along[..., None] * rays
        hit = (along > 0) & (abs(points[..., ::2]) < half).all(-1)
        shaded = (abs((points - SUN.direction)[..., ::2]) < 1).all(-1) & (height == 0)
        z, lit = np.where(hit, along, z), np.where(hit, ~shaded, lit)
    return z, lit


def check(mask, intrinsics):
    """Only a pixel that an edge crosses may differ, and the shadow is not shifted."""
    corners = np.mean([truth(intrinsics, (x, y))[1] for x in (-0.6, 0.6) for y in (-0.6, 0.6)], 0)
    whole = (corners % 1 == 0) & (corners == truth(intrinsics)[1])
    assert mask.dtype == np.float32 and (corners == 0).sum() > 300
    assert_allclose(mask[whole], corners[whole], atol=0.15)
    assert ((mask > 0.1) & (mask < 0.9)).sum() > 30
    pixels = np.indices(mask.shape)
    centers = [(pixels * (1 - m)).sum((1, 2)) / (1 - m).sum() for m in (mask, truth(intrinsics)[1])]
    assert_allclose(*centers, atol=0.2)


def opencv_camera(unit=1.0, intrinsics=SKEWED, **options):
    view = opencv_view(EYE * unit, TARGET)
    return gnomon.OpenCVCamera(view, intrinsics, WIDTH, HEIGHT, **options)


def opengl_camera(projection=perspective(FOCAL, WIDTH, HEIGHT, NEAR, FAR), **options):
    return gnomon.OpenGLCamera(opengl_view(EYE, TARGET), projection, WIDTH, HEIGHT, **options)


def depth_buffer():
    z = np.minimum(truth(CENTERED)[0], FAR)[::-1]
    return (1 / NEAR - 1 / z) / (1 / NEAR - 1 / FAR)


@pytest.mark.parametrize("unit", [1e-6, 1, 1e3, 1e6])
def test_opencv_at_any_scale(unit):
    scene, camera = make_scene(unit), opencv_camera(unit)
    check(scene.mask(camera, SUN), SKEWED)
    check(scene.mask(camera, SUN, depth=truth(SKEWED)[0] * unit), SKEWED)
    exact = opencv_camera(unit, depth_error=0)
    check(scene.mask(exact, SUN, depth=truth(SKEWED)[0] * unit), SKEWED)


def test_opencv_sees_what_is_close_in_a_vast_scene():
    scene = make_scene()
    scene.add(*sheet(), transform=(-1e7, 0, 1e7))
    check(scene.mask(opencv_camera(), SUN), SKEWED)


def test_opencv_sees_a_speck_at_its_lens():
    """It covers a few pixels, and its back is to the lamp."""
    scene = make_scene()
    scene.add(*sheet(1000, -1))
    scene.add(*sheet(1e-5, 0.499))
    view = [[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0.5]]
    mask = scene.mask(gnomon.OpenCVCamera(view, CENTERED, WIDTH, HEIGHT), gnomon.Point((0, 0.2, 0)))
    assert mask[HEIGHT // 2, WIDTH // 2] == 0 and 0 < (mask < 1).sum() < 30


@pytest.mark.parametrize("with_floor", [True, False])
@pytest.mark.parametrize(
    "store, scale",
    [
        (lambda z: z.astype("f4")[..., None], 1),
        (lambda z: np.where(z < np.inf, z, np.nan).round(3), 1),
        (lambda z: np.ma.masked_equal(np.nan_to_num(z, posinf=1), 1), 1),
        (lambda z: np.nan_to_num(z * 1000, posinf=0).round().astype("u2"), 0.001),
        (lambda z: np.asfortranarray(np.nan_to_num(z * 1000, posinf=0).astype("i4")), 0.001),
    ],
)
def test_opencv_depth_as_it_is_stored(store, scale, with_floor):
    depth = store(truth(SKEWED)[0])
    scene = make_scene(with_floor=with_floor)
    check(scene.mask(opencv_camera(depth_scale=scale), SUN, depth=depth), SKEWED)


def test_coarse_or_noisy_depth_leaves_no_acne():
    scene, z = gnomon.Scene(), truth(SKEWED)[0]
    scene.add(*sheet(12, 0))
    noisy = z + np.random.default_rng(1).uniform(-0.02, 0.02, z.shape)
    assert scene.mask(opencv_camera(), DOWN, depth=noisy).mean() < 0.9
    assert scene.mask(opencv_camera(depth_error=0.02), DOWN, depth=noisy).mean() > 0.99
    assert scene.mask(opencv_camera(), DOWN, depth=z.astype("f2")).mean() > 0.99
    centimetres = np.nan_to_num(z * 100, posinf=0).round().astype("u2")
    assert scene.mask(opencv_camera(depth_scale=0.01), DOWN, depth=centimetres).mean() > 0.99


def test_opengl_from_the_casters():
    check(make_scene().mask(opengl_camera(), SUN)[::-1], CENTERED)


@pytest.mark.parametrize(
    "store, bits",
    [
        (lambda d: d, None),
        (lambda d: (d * 65535).round().astype("u2"), None),
        (lambda d: (d * 65535).round() / 65535, 16),
        (lambda d: (d * (2**32 - 1)).round().astype("u4"), None),
    ],
)
def test_opengl_from_a_depth_buffer(store, bits):
    mask = make_scene().mask(opengl_camera(depth_bits=bits), SUN, depth=store(depth_buffer()))
    check(mask[::-1], CENTERED)


def test_opengl_with_reversed_depth():
    projection = perspective(FOCAL, WIDTH, HEIGHT, NEAR, FAR)
    projection[2] = 0, 0, 0, NEAR
    depth = NEAR / truth(CENTERED)[0][::-1]
    camera = opengl_camera(projection, reversed_depth=True, clip_zero_to_one=True)
    check(make_scene(with_floor=False).mask(camera, SUN, depth=depth)[::-1], CENTERED)
    with pytest.warns(gnomon.ShadowWarning, match="reversed_depth does not match"):
        make_scene().mask(opengl_camera(projection, clip_zero_to_one=True), SUN, depth=depth)


def test_a_list_of_lights_gives_each_its_own_mask():
    scene, camera = make_scene(), opencv_camera()
    lights = [gnomon.Point((x, 4, 0), radius=0.2 * (x > 0)) for x in range(-2, 3)] + [SUN]
    masks = scene.mask(camera, lights)
    assert masks.shape == (6, HEIGHT, WIDTH)
    for light, mask in zip(lights, masks):
        assert_allclose(scene.mask(camera, light), mask, atol=0.01)
    assert scene.mask(camera, []).shape == (0, HEIGHT, WIDTH)


def test_too_many_lights_leave_the_scene_working():
    scene = make_scene()
    with pytest.raises(gnomon.Error, match="lights"):
        scene.mask(opencv_camera(), [SUN] * 10_000)
    assert scene.visibility([(0, 0, 0), (5, 0, 0)], DOWN).tolist() == [0, 1]


def test_a_colored_mask_follows_changes_to_the_scene():
    scene, camera = gnomon.Scene(), opencv_camera()
    assert scene.mask(camera, SUN).min() == 1
    scene.add(*sheet(12, 0))
    pane = scene.add(*sheet(), tint=(1, 0.5, 0))
    assert_allclose(scene.mask(camera, SUN, colored=True).min((0, 1)), (1, 0.5, 0), atol=0.01)
    scene.move(pane, (99, 0, 0))
    assert scene.mask(camera, SUN, colored=True).min() == 1


@pytest.mark.parametrize(
    "camera, depth, words",
    [
        (opencv_camera(), np.ones((WIDTH, HEIGHT)), r"depth has the shape \(160, 120\)"),
        (opencv_camera(), -truth(SKEWED)[0], "negative"),
        (opencv_camera(intrinsics=SKEWED.T), None, "transposed"),
        (opencv_camera(intrinsics=np.diag([0, 0, 1])), None, "focal length"),
        (opencv_camera(np.nan), None, "not finite"),
        (gnomon.OpenCVCamera(np.zeros((3, 4)), SKEWED, 8, 8), None, "no inverse"),
        (opencv_camera(depth_scale=0), truth(SKEWED)[0], "depth_scale is 0"),
        (opengl_camera(), truth(CENTERED)[0], "not from 0 to 1"),
        (opengl_camera(perspective(FOCAL, WIDTH, HEIGHT, NEAR, FAR).T), None, "transposed"),
        (gnomon.OpenGLCamera(np.eye(4), np.eye(4), -1, 1), None, "-1x1"),
        (gnomon.OpenGLCamera(np.eye(4), np.eye(4), 10**6, 10**6), None, "allows 16384"),
    ],
)
def test_a_bad_camera_or_depth_is_refused(camera, depth, words):
    with pytest.raises(ValueError, match=words):
        make_scene().mask(camera, SUN, depth=depth)
