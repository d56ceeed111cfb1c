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
    return _arrays.rows(normals)


def _describe(name: str, rows: Array) -> dict[str, int]:
    """The fields of a gn_points_desc. NumPy leaves any stride on an axis of one."""
    return {
        f"{name}s" if _arrays.holds_floats(rows) else f"{name}s_f64": rows.ctypes.data,
        f"{name}_stride": rows.strides[0] if len(rows) > 1 else 0,
        f"{name}_axis_stride": rows.strides[1],
    }


class Points:
    """Read once, and traced to any number of lights."""

    def __init__(self, points: ArrayLike, normals: ArrayLike | None, colored: bool = False) -> None:
        array = _arrays.vectors("points", points)
        self.shape = array.shape if colored else array.shape[:-1]
        self._positions = _arrays.rows(array)
        fields = _describe("position", self._positions)
        if normals is not None:
            self._normals = _read_normals(normals, array.shape)
            fields.update(_describe("normal", self._normals))
        self._desc = _abi.gn_points_desc(**fields, count=len(self._positions), colored=colored)

    def trace(self, context: Context, light: _abi.gn_light_desc) -> NDArray[np.float32]:
        visibility = np.empty(self.shape, np.float32)
        with context.lock:
            handle = context.call(lib.gn_light_create, light)
            try:
                context.call(lib.gn_query_points, handle, self._desc, visibility.ctypes.data)
            finally:
                context.call(lib.gn_light_destroy, handle)
        return visibility
