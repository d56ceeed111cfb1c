"""Meshes and cameras whose shadows are known, with y up."""
import numpy as np

import gnomon

SQUARE = np.array([[0, 1, 2], [0, 2, 3]])
DOWN = gnomon.Sun(direction=(0, -1, 0))


def sheet(half=1.0, height=1.0):
    """A level square about the y axis."""
    corners = np.array([[-1, 0, -1], [-1, 0, 1], [1, 0, 1], [1, 0, -1]]) * float(half)
    return corners + [0, height, 0], SQUARE


def roofed(**options):
    """A scene of one square, 2 wide and 1 up."""
    scene = gnomon.Scene(**options)
    return scene, scene.add(*sheet())


def along_x(*xs, height=0.0):
    return np.array([[x, height, 0.25] for x in xs], float)


def hills(side, size=100.0):
    """Slopes of under 45 degrees."""
    x, z = np.meshgrid(*[np.linspace(-size, size, side)] * 2)
    y = 0.05 * size * np.sin(7 * x / size) * np.cos(5 * z / size)
    corner = np.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1, 1)
    triangles = corner + [[0, side, 1], [1, side, side + 1]]
    return np.stack([x, y, z], -1).reshape(-1, 3), triangles.reshape(-1, 3)


def opencv_view(eye, target):
    ahead = np.subtract(target, eye) / np.linalg.norm(np.subtract(target, eye))
    right = np.cross(ahead, [0, 1, 0])
    right /= np.linalg.norm(right)
    rotation = np.array([right, np.cross(ahead, right), ahead])
    return np.column_stack([rotation, -rotation @ eye])


def opengl_view(eye, target):
    return np.diag([1, -1, -1]) @ opencv_view(eye, target)


def perspective(focal_pixels, width, height, near, far):
    depth = [0, 0, (far + near) / (near - far), 2 * far * near / (near - far)]
    x, y = 2 * focal_pixels / width, 2 * focal_pixels / height
    return np.array([[x, 0, 0, 0], [0, y, 0, 0], depth, [0, 0, -1, 0]])
