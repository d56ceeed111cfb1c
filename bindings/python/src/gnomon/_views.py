"""Frames: a view, and the library's lights that it is rendered with."""
from __future__ import annotations

from typing import Sequence

import numpy as np
from numpy.typing import NDArray

from . import _abi, _lights
from ._abi import lib
from ._cameras import Frame
from ._context import Context
from ._errors import Error


class Renderer:
    """Lights keep their handles from frame to frame, so that GL keeps their maps."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._lights: list[_abi.Handle] = []
        self._views: dict[bool, _abi.Handle] = {}

    def read_masks(
        self, frame: Frame, lights: Sequence[_lights.Light], colored: bool
    ) -> NDArray[np.uint8]:
        view = self._render(frame, lights, colored, waits=True)
        masks = np.empty((len(lights), *frame.shape) + (3,) * colored, np.uint8)
        read = lib.gn_read_colored_mask if colored else lib.gn_read_mask
        for light, mask in zip(self._lights, masks):
            self._context.call(read, view, light, mask.ctypes.data, mask.size)
        return masks

    def draw_masks(self, frame: Frame, lights: Sequence[_lights.Light]) -> list[_abi.gn_mask]:
        view = self._render(frame, lights, colored=False, waits=False)
        masks = [_abi.gn_mask() for _ in lights]
        for light, mask in zip(self._lights, masks):
            self._context.call(lib.gn_view_mask, view, light, mask)
        return masks

    def _render(
        self, frame: Frame, lights: Sequence[_lights.Light], colored: bool, waits: bool
    ) -> _abi.Handle:
        call = self._context.call
        try:
            self._set_lights([_lights.describe(light, colored) for light in lights])
        except Error:
            self._set_lights([])  # After too many, a point query would find no room for its own.
            raise
        if waits not in self._views:
            self._views[waits] = call(lib.gn_view_create, _abi.gn_view_desc(wait_for_gpu=waits))
        call(lib.gn_render, self._views[waits], frame.desc)
        return self._views[waits]

    def _set_lights(self, descs: list[_abi.gn_light_desc]) -> None:
        call = self._context.call
        while len(self._lights) > len(descs):
            call(lib.gn_light_destroy, self._lights.pop())
        while len(self._lights) < len(descs):
            # Made plain and then updated, so that a warning that is raised loses no handle.
            self._lights.append(call(lib.gn_light_create, _abi.gn_light_desc(direction=(0, -1, 0))))
        for light, desc in zip(self._lights, descs):
            call(lib.gn_light_update, light, desc)
