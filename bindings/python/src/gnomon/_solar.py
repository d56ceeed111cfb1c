"""Where the sun is, in a scene's axes."""
from __future__ import annotations

import warnings
from datetime import timedelta
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays
from ._arrays import Array
from ._errors import ShadowWarning

Up = Literal["y", "z"]

# East, north and up. Both are right-handed.
_COMPASSES = {"y": [[1, 0, 0], [0, 0, -1], [0, 1, 0]], "z": [[1, 0, 0], [0, 1, 0], [0, 0, 1]]}


def _compass(up: Up) -> Array:
    if str(up).lower() not in _COMPASSES:
        raise ValueError(f"up is {up!r}, and not 'y' or 'z'")
    return np.array(_COMPASSES[up.lower()], np.float64)


def sun_directions(azimuth: ArrayLike, elevation: ArrayLike, *, up: Up) -> NDArray[np.float64]:
    """The way that sunlight travels, for angles in degrees with azimuth clockwise from north.

    East is +x. North is +y if `up` is "z", and -z if it is "y".
    """
    turn, rise = np.broadcast_arrays(
        np.radians(_arrays.numbers("azimuth", azimuth).astype(np.float64)),
        np.radians(_arrays.numbers("elevation", elevation).astype(np.float64)),
    )
    to_sun = np.stack([np.sin(turn) * np.cos(rise), np.cos(turn) * np.cos(rise), np.sin(rise)], -1)
    return np.asarray(-to_sun @ _compass(up))


def _read_directions(suns: Any, up: Up) -> Array:
    names = suns.keys() if hasattr(suns, "keys") else ()
    if "azimuth" not in names:
        return _arrays.vectors("suns", suns)
    for elevation in "apparent_elevation", "elevation":
        if elevation in names:
            return sun_directions(suns["azimuth"], suns[elevation], up=up)
    raise ValueError("suns has an azimuth, but no apparent_elevation or elevation")


def _read_hours(given: ArrayLike | timedelta) -> Array:
    array = np.asanyarray(np.timedelta64(given) if isinstance(given, timedelta) else given)
    if array.dtype.kind == "m":
        array = array / np.timedelta64(1, "h")
    return _arrays.numbers("step_hours", array).ravel().astype(np.float64)


def daylight(suns: Any, step_hours: ArrayLike | timedelta, up: Up) -> tuple[Array, Array]:
    """The directions of the suns that are above the horizon, and the hours of each."""
    directions = _read_directions(suns, up).reshape(-1, 3).astype(np.float64)
    hours = _read_hours(step_hours)
    if len(hours) not in (1, len(directions)):
        raise ValueError(f"There are {len(hours)} step_hours for {len(directions)} suns")
    hours = np.broadcast_to(hours, len(directions))
    is_valid = np.isfinite(directions).all(axis=1) & directions.any(axis=1) & np.isfinite(hours)
    if not is_valid.all():
        raise ValueError(f"Sun {is_valid.argmin()} is zero, or it or its step is not finite")
    is_up = directions @ _compass(up)[2] < 0
    if not is_up.any():
        message = "No sun is above the horizon. A direction is the way that the light travels."
        warnings.warn(message, ShadowWarning, stacklevel=3)
    return directions[is_up], hours[is_up]
