"""Cameras by OpenGL's and OpenCV's conventions, each as one frame of the library's."""
from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Callable, Union

import numpy as np
from numpy.typing import ArrayLike

from . import _abi, _arrays
from ._arrays import Array

# How far from a point a scene's casters reach.
Reach = Callable[[Array], float]

# The near plane of a camera that has none, as a share of that: well below the casters' rounding.
# Much less, and a step in reversed Z is a distance whose square overflows.
_NEAR_SHARE = 2.0**-30


def _read_shape(camera: Camera) -> tuple[int, int]:
    if not all(0 < side < 1 << 32 and side % 1 == 0 for side in (camera.width, camera.height)):
        raise ValueError(f"The camera is {camera.width}x{camera.height} pixels")
    return int(camera.height), int(camera.width)


def _read_view(camera: Camera) -> Array:
    return _arrays.matrix("view", camera.view, (4, 4), (3, 4))


def _read_image(camera: Camera, given: ArrayLike) -> Array:
    image, shape = _arrays.numbers("depth", given), _read_shape(camera)
    if image.shape not in (shape, (*shape, 1)):
        raise ValueError(f"depth has the shape {image.shape}, and the camera {shape}")
    return image.reshape(shape)


class Frame:
    """A gn_frame_desc, with the arrays that it points to."""

    def __init__(
        self, camera: Camera, projection: Array, depth: Array | None, **fields: Any
    ) -> None:
        self.shape = _read_shape(camera)
        self._view = _arrays.column_major(_read_view(camera), np.float64)
        self._projection = _arrays.column_major(projection, np.float32)
        self._depth = None if depth is None else _arrays.packed(depth, np.float32)
        self.desc = _abi.gn_frame_desc(
            view_from_world_f64=self._view.ctypes.data,
            clip_from_view=self._projection.ctypes.data,
            width=self.shape[1],
            height=self.shape[0],
            depth_pixels=None if self._depth is None else self._depth.ctypes.data,
            depth_from_casters=depth is None,
            **fields,
        )


@dataclass(frozen=True, eq=False)
class OpenGLCamera:
    """`projection @ view` takes the world to clip space. Images have the bottom row first.

    Depth is as a depth buffer holds it: floats from 0 to 1, uint16 or uint32. `depth_bits` is the
    buffer's own, 16, 24 or 32; floats are taken to come from 24 bits, or 32 if they are reversed.
    """

    view: ArrayLike
    projection: ArrayLike
    width: int
    height: int
    reversed_depth: bool = False
    clip_zero_to_one: bool = False
    depth_bits: int | None = None

    def _frame(self, depth: ArrayLike | None, reach: Reach) -> Frame:
        pixels, bits = (None, 0) if depth is None else self._read_buffer(_read_image(self, depth))
        return Frame(
            self,
            _arrays.matrix("projection", self.projection, (4, 4)),
            pixels,
            reversed_depth=self.reversed_depth,
            clip_zero_to_one=self.clip_zero_to_one,
            depth_bits=self.depth_bits or bits,
        )

    def _read_buffer(self, image: Array) -> tuple[Array, int]:
        if image.dtype.kind == "u" and image.itemsize in (2, 4):
            return image / np.iinfo(image.dtype).max, min(8 * image.itemsize, 24)
        if (image > 1).any() or (image < 0).any():
            raise ValueError("depth is not from 0 to 1. For distances, use an OpenCVCamera.")
        return image, 32 if self.reversed_depth else 24


@dataclass(frozen=True, eq=False)
class OpenCVCamera:
    """`view` is [R | t], from the world to x right, y down and z ahead. `intrinsics` is the 3x3 K,
    with pixels' centres at whole numbers. Images have the top row first.

    Depth times `depth_scale` is z in the scene's units, and is 0, NaN or infinite where nothing is
    seen. `depth_error` is the most that z may be off by beyond its dtype's rounding, as a sensor's.
    Without it, depth is trusted as much as a 24-bit depth buffer; 0 says that it is exact.
    """

    view: ArrayLike
    intrinsics: ArrayLike
    width: int
    height: int
    depth_scale: float = 1
    depth_error: float | None = None

    def _frame(self, depth: ArrayLike | None, reach: Reach) -> Frame:
        k = _arrays.matrix("intrinsics", self.intrinsics, (3, 3))
        if tuple(k[2, :3]) != (0, 0, 1):
            raise ValueError("The last row of intrinsics is not 0, 0, 1, as if transposed")
        if not (k[0, 0] and k[1, 1]):
            raise ValueError("A focal length in intrinsics is 0")
        with np.errstate(all="ignore"):  # The library refuses matrices that are not finite.
            if depth is None:
                near, pixels = _NEAR_SHARE * reach(self._eye()), None
            else:
                z = self._distances(_read_image(self, depth))
                near = z.min() / 2 if np.isfinite(z.min()) else 1
                pixels = near / z
            projection = self._projection(k, near)
        flags = dict(reversed_depth=True, clip_zero_to_one=True, clip_upper_left=True)
        return Frame(
            self, projection, pixels, depth_bits=24 if self.depth_error is None else 0, **flags
        )

    def _eye(self) -> Array:
        view = _read_view(self)
        is_sound = np.isfinite(view).all() and np.linalg.det(view)  # Or the library refuses it.
        return np.linalg.inv(view)[:3, 3] if is_sound else np.zeros(3)

    def _projection(self, k: Array, near: float) -> Array:
        """With reversed Z and no far plane, floats are as precise at any distance."""
        height, width = _read_shape(self)
        ahead = np.array([0, 0, 1, 0])
        x = (2 * k[0] + ahead) / width - ahead
        y = (2 * k[1] + ahead) / height - ahead
        return np.array([x, -y, [0, 0, 0, near], ahead])

    def _distances(self, image: Array) -> Array:
        """Each point is brought forward by its error, or it might lie under its own surface."""
        error = self.depth_error or 0
        if not (0 < self.depth_scale < np.inf and 0 <= error < np.inf):
            raise ValueError(f"depth_scale is {self.depth_scale}, depth_error {self.depth_error}")
        if (image < 0).any():
            raise ValueError("depth is negative, but an OpenCV camera looks along +z")
        is_float = image.dtype.kind == "f"
        share = float(np.finfo(image.dtype).eps) if is_float else 0
        z = np.multiply(image, self.depth_scale * (1 - share), dtype=np.float64)
        z -= error + (0 if is_float else self.depth_scale)
        return np.where(z > 0, z, np.inf)


Camera = Union[OpenGLCamera, OpenCVCamera]
