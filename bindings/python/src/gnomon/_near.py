"""A near plane for a camera that has none, in whatever units the scene has."""
from __future__ import annotations

import numpy as np

from . import _lights
from ._arrays import Array
from ._casters import Casters
from ._context import Context
from ._points import Points

# The camera's rays start at the near plane. If a pixel there is far smaller than the rounding of
# the casters' coordinates, their beams spread, and a frame can take a thousand times as long.
_ROUNDING = 2.0**-24

# Below this share of the casters' reach, a step in reversed Z is a distance whose square overflows.
_LEAST_SHARE = 2.0**-30

_PROBES_ACROSS = 48


def choose_near(
    context: Context, casters: Casters, pixel_from_world: Array, width: int, height: int
) -> float:
    """Far enough for speed, unless probes find a caster in front of that.

    `pixel_from_world` is 4x4, and gives (uz, vz, z, 1).
    """
    if not np.isfinite(pixel_from_world).all() or not np.linalg.det(pixel_from_world):
        return 1  # The library refuses it.
    world_from_pixel = np.linalg.inv(pixel_from_world)
    axes, eye = world_from_pixel[:3, :3], world_from_pixel[:3, 3]
    u, v = np.meshgrid(*(np.linspace(0, side - 1, _PROBES_ACROSS) for side in (width, height)))
    rays = np.stack([u, v, np.ones_like(u)], axis=-1) @ axes.T

    reach, lamp = casters.reach(eye), _lights.describe(_lights.Point(eye))
    near = _ROUNDING * reach / float(np.linalg.norm(axes[:, 0]))
    while near > _LEAST_SHARE * reach:
        if Points(eye + 2 * near * rays, None).trace(context, lamp).min() == 1:
            break
        near /= 2
    return near
