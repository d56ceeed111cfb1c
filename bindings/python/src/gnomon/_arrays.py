"""Turns what NumPy's users pass into what the library reads, copying only where it must."""
from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

Array = NDArray[Any]


def numbers(name: str, given: ArrayLike) -> Array:
    """Real numbers of any dtype. Masked ones become NaN, and fields x, y and z a last axis."""
    try:
        array = np.asanyarray(given)
        if {"x", "y", "z"} <= set(array.dtype.names or ()):
            array = np.stack([array[axis] for axis in "xyz"], axis=-1)
        if array.dtype == object and given is not None:
            array = array.astype(np.float64)
    except (TypeError, ValueError) as error:
        raise TypeError(f"{name} is not an array of numbers: {error}") from None
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} holds {array.dtype}, and not real numbers")
    mask = getattr(array, "mask", False)
    return np.where(mask, np.nan, array) if np.any(mask) else np.asarray(array)


def packed(array: Array, dtype: DTypeLike) -> Array:
    """In C's order. What overflows becomes infinite, for the library to refuse."""
    with np.errstate(over="ignore"):
        result = array.astype(dtype, order="C", copy=False)
    return result if result.flags.aligned else result.copy()


def vectors(name: str, given: ArrayLike) -> Array:
    array = numbers(name, given)
    if array.shape == (0,):
        return array.reshape(0, 3)
    if array.shape[-1:] != (3,):
        raise ValueError(f"{name} has the shape {array.shape}, and its last axis must be x, y, z")
    return array


def rows(array: Array) -> Array:
    """Vectors as (n, 3) floats or doubles. The library takes strides, so most stay where they lie.

    It allows for the rounding of the type that it is given, so floats stay floats.
    """
    flat, dtype = array.reshape(-1, 3), np.float32 if holds_floats(array) else np.float64
    row, axis = flat.strides
    is_readable = axis >= flat.itemsize and row >= flat.itemsize * (
        3 if axis == flat.itemsize else 1
    )
    return flat if is_readable and flat.dtype == dtype else packed(flat, dtype)


def holds_floats(array: Array) -> bool:
    """Whether it has been rounded to single precision or less."""
    return array.dtype.kind == "f" and array.itemsize <= 4


def triple(name: str, given: ArrayLike) -> tuple[float, float, float]:
    array = numbers(name, given)
    if array.size != 3:
        raise ValueError(f"{name} has the shape {array.shape}, and must be three numbers")
    x, y, z = map(float, array.flat)
    return x, y, z


def matrix(name: str, given: ArrayLike, *shapes: tuple[int, int]) -> NDArray[np.float64]:
    """A 4x4 copy, with the identity's numbers where `given` is smaller."""
    array = numbers(name, given)
    if array.shape not in shapes:
        wanted = " or ".join(map(str, shapes))
        raise ValueError(f"{name} has the shape {array.shape}, and not {wanted}")
    whole = np.eye(4)
    whole[: array.shape[0], : array.shape[1]] = array
    return whole


def column_major(matrix: Array, dtype: DTypeLike) -> Array:
    return packed(matrix.T, dtype)
