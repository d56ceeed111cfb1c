"""Shadows with nothing to tune: point queries, camera masks and sun hours, on NumPy arrays.

    scene = gnomon.Scene()
    box = scene.add(vertices, triangles)
    lit = scene.visibility(points, gnomon.Sun(direction=(0, -1, 0)))
"""
from ._cameras import Camera, OpenCVCamera, OpenGLCamera
from ._casters import Caster
from ._errors import Error, ShadowWarning
from ._gl import GLMask, GLScene
from ._lights import Light, Point, Spot, Sun
from ._scene import Scene
from ._solar import sun_directions

__all__ = [
    "Camera",
    "Caster",
    "Error",
    "GLMask",
    "GLScene",
    "Light",
    "OpenCVCamera",
    "OpenGLCamera",
    "Point",
    "Scene",
    "ShadowWarning",
    "Spot",
    "Sun",
    "sun_directions",
]
