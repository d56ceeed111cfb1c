"""Lights are plain values, which belong to no scene."""
from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, Literal, Union

from numpy.typing import ArrayLike

from . import _abi, _arrays

Quality = Literal["low", "medium", "high"]
Technique = Literal["auto", "exact", "map", "virtual", "volume", "planar"]


class _Light:
    def __post_init__(self) -> None:
        """Copies arrays into tuples, so that a light can be compared, hashed and kept."""
        for name, value in vars(self).items():
            if name in ("position", "direction"):
                object.__setattr__(self, name, _arrays.triple(name, value))
            elif name in _abi.ENUMS:
                _abi.enum_value(name, value)
            else:
                object.__setattr__(self, name, float(value))


@dataclass(frozen=True)
class Sun(_Light):
    """`direction` is the way the light travels. `angle_degrees` is the full angle of its disc,
    which makes shadows soft; the real sun's is 0.53."""

    direction: ArrayLike
    angle_degrees: float = 0
    quality: Quality = "medium"
    technique: Technique = "auto"


@dataclass(frozen=True)
class Spot(_Light):
    """`cone_degrees` is the cone's full angle. `radius` is the lamp's size, which makes shadows
    soft. Nothing beyond `range` is lit."""

    position: ArrayLike
    direction: ArrayLike
    cone_degrees: float
    radius: float = 0
    range: float = math.inf
    quality: Quality = "medium"
    technique: Technique = "auto"


@dataclass(frozen=True)
class Point(_Light):
    """A lamp that shines every way. `radius` and `range` are as a spot's."""

    position: ArrayLike
    radius: float = 0
    range: float = math.inf
    quality: Quality = "medium"
    technique: Technique = "auto"


Light = Union[Sun, Spot, Point]
_TYPES = {Sun: "sun", Spot: "spot", Point: "point"}


def describe(light: Light, colored: bool = False) -> _abi.gn_light_desc:
    kind = next((name for cls, name in _TYPES.items() if isinstance(light, cls)), None)
    if not kind:
        raise TypeError(f"A light is a Sun, a Spot or a Point, and not a {type(light).__name__}")
    fields: dict[str, Any] = {
        name: _abi.enum_value(name, value) if name in _abi.ENUMS else value
        for name, value in vars(light).items()
    }
    return _abi.gn_light_desc(type=_abi.enum_value("light", kind), colored=colored, **fields)
