"""Bad input names its cause, and changes nothing."""
import pickle
from copy import copy
from types import SimpleNamespace

import numpy as np
import pytest

import gnomon
from shapes import DOWN, along_x, roofed, sheet

VERTICES, FACES = sheet()
POINTS = along_x(0, 5)
TRANSPOSED = np.array([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [5, 0, 0, 1]])
MASKED = np.ma.masked_equal(POINTS, 5)

FROM_THE_LIBRARY = [
    (lambda s, c: s.add(VERTICES, FACES + 1), "BAD_INDEX", "Index 5 is 4, but there are 4"),
    (lambda s, c: s.add(VERTICES), "BAD_INDEX", "4 corners do not make whole triangles"),
    (lambda s, c: s.add(VERTICES * [1, np.inf, 1], FACES), "NOT_FINITE", "Vertex 0"),
    (lambda s, c: s.add(VERTICES * 1e300, FACES), "NOT_FINITE", "Vertex 0"),
    (lambda s, c: s.add(VERTICES, FACES[:0]), "EMPTY_MESH", "no triangle"),
    (lambda s, c: s.add(VERTICES[:0], FACES), "EMPTY_MESH", "0 vertices"),
    (lambda s, c: s.add(VERTICES * 9, FACES, transparency=2), "BAD_VALUE", "transparency is 2"),
    (lambda s, c: s.add(c, transform=TRANSPOSED), "BAD_MATRIX", "as if transposed"),
    (lambda s, c: s.move(c, TRANSPOSED), "BAD_MATRIX", "as if transposed"),
    (lambda s, c: s.move(c, (np.nan, 0, 0)), "NOT_FINITE", "is not finite"),
    (lambda s, c: s.deform(c, VERTICES[:3]), "BAD_VALUE", "made with 4"),
    (lambda s, c: s.visibility(MASKED, DOWN), "NOT_FINITE", "Point 1"),
    (lambda s, c: s.visibility(POINTS, gnomon.Sun((0, 0, 0))), "BAD_VALUE", "direction is zero"),
    (lambda s, c: s.visibility(POINTS, gnomon.Point((0, 0, 0), -1)), "BAD_VALUE", "radius is -1"),
    (lambda s, c: gnomon.Scene(threads=1000), "BAD_VALUE", "threads is 1000"),
]

FROM_PYTHON = [
    (lambda s, c: s.add(VERTICES, FACES - 1), ValueError, "holds -1"),
    (lambda s, c: s.add(VERTICES, FACES + 2**32), ValueError, "holds 4294967296"),
    (lambda s, c: s.add(VERTICES, FACES + 0.5), ValueError, "holds 0.5"),
    (lambda s, c: s.add(VERTICES, [[0, 1, 2, 3]] * 3), ValueError, "split polygons"),
    (lambda s, c: s.add(VERTICES.T, FACES), ValueError, r"vertices has the shape \(3, 4\)"),
    (lambda s, c: s.add(SimpleNamespace(geometry={})), TypeError, "has no vertices and faces"),
    (lambda s, c: s.add("model.glb"), TypeError, "not real numbers"),
    (lambda s, c: s.add(c, np.eye(3)), TypeError, "by its name"),
    (lambda s, c: s.move(c, np.arange(16)), ValueError, r"transform has the shape \(16,\)"),
    (lambda s, c: s.remove(roofed()[1]), ValueError, "another scene's"),
    (lambda s, c: s.remove(VERTICES), TypeError, "no caster"),
    (lambda s, c: s.visibility(POINTS + 1j, DOWN), TypeError, "complex"),
    (lambda s, c: s.visibility(POINTS, (0, -1, 0)), TypeError, "not a tuple"),
    (lambda s, c: s.visibility(POINTS, DOWN, normals=VERTICES), ValueError, "normals has the"),
    (lambda s, c: gnomon.Sun((0, 1)), ValueError, "three numbers"),
    (lambda s, c: gnomon.Sun((0, 1, 0), quality="best"), ValueError, "medium, low, high"),
    (lambda s, c: gnomon.Scene(threads=-1), ValueError, "threads is -1"),
]


def refuse(call, kind, words):
    scene, roof = roofed()
    with pytest.raises(kind, match=words) as raised:
        call(scene, roof)
    for same in scene, pickle.loads(pickle.dumps(scene)):
        assert same.casters == (roof,) and same.visibility(POINTS, DOWN).tolist() == [0, 1]
    return raised.value


@pytest.mark.parametrize("call, code, words", FROM_THE_LIBRARY)
def test_the_librarys_errors_have_its_sentence_and_code(call, code, words):
    error = refuse(call, gnomon.Error, words)
    from_a_worker = pickle.loads(pickle.dumps(error))
    assert (from_a_worker.code, str(from_a_worker)) == (f"GN_ERROR_{code}", str(error))


@pytest.mark.parametrize("call, kind, words", FROM_PYTHON)
def test_what_the_library_cannot_see_is_checked_first(call, kind, words):
    refuse(call, kind, words)


def test_a_closed_scene_says_so():
    scene, roof = roofed()
    with scene:
        pass
    scene.close()
    for call, *arguments in (scene.visibility, POINTS, DOWN), (scene.remove, roof), (copy, scene):
        with pytest.raises(ValueError, match="closed"):
            call(*arguments)
