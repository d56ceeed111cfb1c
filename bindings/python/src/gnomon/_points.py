"""Point queries."""
from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _abi, _arrays
from ._abi import lib
from ._arrays import Array
from ._context import Context


def _read_normals(given: ArrayLike, shape: tuple[int, ...]) -> Array:
    normals = _arrays.vectors("normals", given)
    try:
        normals = np.broadcast_to(normals, shape)
    except ValueError:
        raise ValueError(f"normals has the shape {normals.shape}, and points {shape}") from None
    return _arrays.rows(normals, np.float32)


class Points:
    """Read once, and traced to any number of lights."""

    def __init__(self, points: ArrayLike, normals: ArrayLike | None, colored: bool = False) -> None:
        array = _arrays.vectors("points", points)
        self.shape = array.shape if colored else array.shape[:-1]

        # The library allows for the rounding of the type that it is given, so floats stay floats.
        is_single = _arrays.holds_floats(array)
        self._positions = _arrays.rows(array, np.float32 if is_single else np.float64)
        self._desc = _abi.gn_points_desc(
            **{"positions" if is_single else "positions_f64": self._positions.ctypes.data},
            position_stride=_arrays.stride(self._positions),
            count=len(self._positions),
            colored=colored,
        )
        if normals is not None:
            self._normals = _read_normals(normals, array.shape)
            self._desc.normals = self._normals.ctypes.data
            self._desc.normal_stride = _arrays.stride(self._normals)

    def trace(self, context: Context, light: _abi.gn_light_desc) -> NDArray[np.float32]:
        visibility = np.empty(self.shape, np.float32)
        with context.lock:
            handle = context.call(lib.gn_light_create, light)
            try:
                context.call(lib.gn_query_points, handle, self._desc, visibility.ctypes.data)
            finally:
                context.call(lib.gn_light_destroy, handle)
        return visibility
