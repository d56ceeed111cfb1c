"""GLScene in a moderngl context."""
import ctypes
import pickle

import numpy as np
import pytest

import gnomon
from shapes import opengl_view, perspective, sheet

moderngl = pytest.importorskip("moderngl")
CAMERA = gnomon.OpenGLCamera(
    opengl_view((4, 3, 5), (0, 0, 0)), perspective(60, 64, 48, 1, 40), 64, 48
)


@pytest.fixture(scope="module")
def gl():
    context = moderngl.create_context(standalone=True, backend="egl")
    yield context
    context.release()


def furnish(scene):
    scene.add(*sheet(9, 0))
    scene.add(*sheet())
    return scene


def test_gl_draws_what_the_cpu_traces(gl):
    expected = furnish(gnomon.Scene()).mask(CAMERA, gnomon.Sun((0.5, -1, 0.8)))
    sun = gnomon.Sun((0.5, -1, 0.8), technique="volume")
    with furnish(gnomon.GLScene(backend="gl")) as scene:
        assert abs(scene.mask(CAMERA, sun) - expected).mean() < 0.2 * (1 - expected.mean())
        first, second = scene.render(CAMERA, [sun, sun])
        assert (first.technique, first.backend) == ("volume", "gl")
        assert first.texture == second.texture != 0 and first.channel != second.channel
    assert gl.error == "GL_NO_ERROR"


@pytest.mark.parametrize("backend", ["gl", "cpu"])
@pytest.mark.parametrize("order", [1, -1])
def test_an_outline_shows_the_near_face_of_a_fold(gl, backend, order):
    """The fold runs through pixels' centres, or within the rasteriser's snapping of them."""
    camera = gnomon.OpenGLCamera(np.eye(4), perspective(50, 64, 48, 1, 40), 64, 48)
    for shift in np.linspace(-0.004, 0.004, 9):
        x = -(10.5 + shift) / 10
        corners = [[x, -3, -5], [x, 3, -5], [9, 0, -5], [x, 0, -7]]
        with gnomon.GLScene(backend=backend) as scene:
            scene.add(corners, [[0, 2, 1], [0, 1, 3]][::order])
            assert scene.mask(camera, gnomon.Sun((1, 0, -0.5))).min() > 0.9


def test_a_loader_of_ones_own_and_what_is_refused(gl):
    find = ctypes.CDLL("libEGL.so.1").eglGetProcAddress
    find.restype = ctypes.c_void_p
    with furnish(gnomon.GLScene(lambda name: find(name.encode()), backend="cpu")) as scene:
        sun = gnomon.Sun((0, -1, 0))
        assert scene.render(CAMERA, [sun])[0].backend == "cpu"
        with pytest.raises(gnomon.Error, match="GL_TEXTURE_2D"):
            scene.render(CAMERA, [sun], gl.texture((64, 48), 4))
        with pytest.raises(TypeError, match="only a Scene"):
            pickle.dumps(scene)
    with pytest.raises(gnomon.Error, match="No GL context is current"):
        gnomon.GLScene(lambda name: None)
