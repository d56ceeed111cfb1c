"""Whatever way the same numbers are held, the answer is the same."""
import copy
import tracemalloc

import numpy as np
import pytest

import gnomon
from shapes import DOWN, roofed, sheet

POINTS = np.array([[0, 0, 0], [3, 0, 0], [0, 2, 0], [0, 0, 0], [0, 0, 4], [5, 0, 0]])
NORMALS = np.array([[0, 1, 0]] * 5 + [[0, -1, 0]])
LIT = [0, 1, 1, 0, 1, 0]


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


def interleaved(array):
    records = np.zeros(len(array), [("flag", "u1"), ("value", array.dtype, 3)])
    records["value"] = array
    return records["value"]


LAYOUTS = {
    "plain": lambda a: a,
    "fortran": np.asfortranarray,
    "rows backwards": lambda a: a[::-1].copy()[::-1],
    "columns backwards": lambda a: a[:, ::-1].copy()[:, ::-1],
    "every other row": lambda a: a.repeat(2, axis=0)[::2],
    "every other column": lambda a: a.repeat(2, axis=1)[:, ::2],
    "columns of a table": lambda a: np.tile(a, 2).astype(a.dtype)[:, 3:],
    "unaligned and read-only": unaligned,
    "interleaved": interleaved,
    "list": lambda a: a.tolist(),
    "masked": np.ma.masked_array,
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("dtype", ["f2", "f4", "f8", "g", ">f4", ">f8", "i1", "i8", ">i4", "O"])
def test_any_dtype_and_layout(dtype, layout):
    if dtype == "O" and layout is unaligned:
        layout = np.copy
    vertices, triangles, points, normals = (
        layout(array.astype(dtype)) for array in (*sheet(), POINTS, NORMALS)
    )
    scene = gnomon.Scene()
    scene.add(vertices, triangles)
    assert scene.visibility(points, DOWN, normals=normals).tolist() == LIT


@pytest.mark.parametrize("dtype", ["u1", "u2", "u4", "u8", ">u2"])
def test_unsigned_indices(dtype):
    vertices, triangles = sheet()
    scene = gnomon.Scene()
    scene.add(vertices, triangles.astype(dtype))
    assert scene.visibility(POINTS, DOWN, normals=NORMALS).tolist() == LIT


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("layout", ["plain", "fortran", "every other column", "interleaved"])
def test_points_and_normals_are_not_copied(dtype, layout):
    points = LAYOUTS[layout](np.ones((100_000, 3), dtype))
    scene, _ = roofed()
    tracemalloc.start()
    lit = scene.visibility(points, DOWN, normals=points)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert lit.nbytes <= peak < 2 * lit.nbytes


def test_records_and_data_frames():
    pandas = pytest.importorskip("pandas")
    table = pandas.DataFrame(POINTS, columns=list("xyz")).astype({"x": "f4", "y": "Int64"})
    scene, _ = roofed()
    for points in table, table.astype("f4").assign(red=1).to_records():
        assert scene.visibility(points, DOWN, normals=NORMALS).tolist() == LIT


def test_the_result_has_the_points_shape():
    scene, _ = roofed()
    grid = POINTS.reshape(2, 3, 3).astype("f4").transpose(1, 0, 2)
    assert scene.visibility(grid, DOWN).tolist() == [[0, 0], [1, 1], [1, 1]]
    assert scene.visibility(grid, DOWN, colored=True).shape == (3, 2, 3)
    assert scene.visibility((3, 0, 0), DOWN).tolist() == 1
    assert scene.visibility(np.broadcast_to([3.0, 0, 0], (2, 3)), DOWN).tolist() == [1, 1]
    assert scene.visibility(np.empty((0, 3)), DOWN, normals=(0, 1, 0)).shape == (0,)
    assert scene.visibility([], DOWN).shape == (0,)


def test_a_scene_and_a_light_keep_their_own_copies():
    vertices, triangles = (array.astype(t) for array, t in zip(sheet(), ["f4", "u4"]))
    direction, transform = np.array([0.0, -1, 0]), np.eye(4)
    scene, sun = gnomon.Scene(), gnomon.Sun(direction)
    scene.add(vertices, triangles, transform=transform)
    vertices[:] = triangles[:] = direction[:] = transform[:] = 0
    assert sun == DOWN and hash(sun) == hash(DOWN)
    assert copy.deepcopy(scene).visibility(POINTS, sun, normals=NORMALS).tolist() == LIT
