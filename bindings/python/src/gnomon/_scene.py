"""The scene: casters, and the questions that can be asked of them."""
from __future__ import annotations

from datetime import timedelta
from typing import Any, Iterable, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _abi, _arrays, _lights, _solar
from ._cameras import Camera
from ._casters import Caster, Casters, HasFaces, Mesh, Placement, read_transform
from ._context import Context
from ._lights import Light, Sun
from ._points import Points
from ._views import Renderer

_Self = TypeVar("_Self", bound="Scene")


class Scene:
    """Things that cast shadows, traced on the CPU with `threads` cores, or all of them.

    Threads may share a scene, and their calls take turns. It pickles, and works after a fork.
    """

    def __init__(self, *, threads: int | None = None) -> None:
        self._open(threads, backend=_abi.enum_value("backend", "cpu"))

    def _open(self, threads: int | None, **fields: Any) -> None:
        self._threads = threads
        self._context = Context(threads, **fields)
        self._casters = Casters(self._context)
        self._renderer = Renderer(self._context)

    def add(
        self,
        vertices: ArrayLike | HasFaces | Caster,
        triangles: ArrayLike | None = None,
        *,
        transform: ArrayLike | None = None,
        transparency: float = 0,
        tint: ArrayLike = (0, 0, 0),
    ) -> Caster:
        """Adds a copy of a mesh, which casts from both sides.

        `vertices` is (n, 3) with `triangles` (m, 3), or without them three to a triangle. It may
        also be anything that has `vertices` and `faces`, or a caster, whose mesh is then shared.
        `transform` is as in `move`. `transparency` or a linear RGB `tint`, from 0 to 1, make glass.
        """
        if not isinstance(vertices, Caster):
            mesh = Mesh.read(vertices, triangles)
        elif triangles is not None:
            raise TypeError("A caster has its own triangles; pass a transform by its name")
        look = (read_transform(transform), float(transparency), _arrays.triple("tint", tint))
        caster = Caster()
        with self._context.lock:
            if isinstance(vertices, Caster):
                mesh = self._casters.find(vertices).mesh
            self._casters.add(caster, Placement(mesh, *look))
        return caster

    def move(self, caster: Caster, transform: ArrayLike) -> None:
        """Replaces a caster's transform: an affine matrix for column vectors, or a translation."""
        matrix = read_transform(transform)
        with self._context.lock:
            self._casters.move(caster, matrix)

    def deform(self, caster: Caster, vertices: ArrayLike) -> None:
        """Replaces the vertices of a caster's mesh with as many others, for all that share it."""
        with self._context.lock:
            self._casters.deform(caster, vertices)

    def remove(self, caster: Caster) -> None:
        with self._context.lock:
            self._casters.remove(caster)

    @property
    def casters(self) -> tuple[Caster, ...]:
        """In the order in which they were added."""
        with self._context.lock:
            return tuple(self._casters.placements)

    def visibility(
        self,
        points: ArrayLike,
        light: Light,
        *,
        normals: ArrayLike | None = None,
        colored: bool = False,
    ) -> NDArray[np.float32]:
        """The share of the light that reaches each of `points` (..., 3), with no falloff or cosine.

        A surface does not shade the points that lie on it. A point gets no light from behind its
        normal. `colored` adds an axis of the red, green and blue that glass lets through.
        """
        return Points(points, normals, colored).trace(self._context, _lights.describe(light))

    def sun_hours(
        self,
        points: ArrayLike,
        suns: Any,
        *,
        step_hours: ArrayLike | timedelta,
        up: _solar.Up,
        normals: ArrayLike | None = None,
        angle_degrees: float = 0,
    ) -> NDArray[np.float64]:
        """Each point's hours of direct sun: the sum of its visibility times `step_hours`.

        `suns` is (n, 3), the ways that the light travels, or a table of `azimuth` and
        `apparent_elevation` or `elevation` as pvlib gives; `sun_directions` has the axes. Those
        below the horizon, which `up` decides, count nothing. `step_hours` is one number or
        time span, or n of them.
        """
        query = Points(points, normals)
        sun = _lights.describe(Sun((0, -1, 0), angle_degrees))
        total = np.zeros(query.shape)
        for direction, hours in zip(*_solar.daylight(suns, step_hours, up)):
            sun.direction = tuple(direction)
            total += np.multiply(query.trace(self._context, sun), hours, dtype=np.float64)
        return total

    def mask(
        self,
        camera: Camera,
        lights: Light | Iterable[Light],
        *,
        depth: ArrayLike | None = None,
        colored: bool = False,
    ) -> NDArray[np.float32]:
        """The share of a light that reaches what each pixel shows, and 1 where it shows nothing.

        With no `depth` image, the camera sees the casters. The shape is (height, width), after an
        axis of lights if they are a list, and before one of red, green and blue if `colored`.
        """
        if not hasattr(camera, "_frame"):
            raise TypeError(f"A {type(camera).__name__} is no OpenGLCamera or OpenCVCamera")
        listed = list(lights) if isinstance(lights, Iterable) else [lights]
        with self._context.lock:
            frame = camera._frame(depth, self._casters.reach)
            masks = self._renderer.read_masks(frame, listed, bool(colored))
        shares: NDArray[np.float32] = np.divide(masks, 255, dtype=np.float32)
        return shares if isinstance(lights, Iterable) else shares.reshape(shares.shape[1:])

    def close(self) -> None:
        """Frees the scene's memory and threads now, rather than when it is collected."""
        with self._context.lock:
            self._context.close()
            self._casters = Casters(self._context)

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<gnomon.{type(self).__name__} of {len(self.casters)} casters>"

    def __getstate__(self) -> dict[str, Any]:
        with self._context.lock:
            self._context.check_open()
            return {"threads": self._threads, "placements": self._casters.snapshot()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Scene.__init__(self, threads=state["threads"])
        with self._context.lock:
            for caster, placement in state["placements"].items():
                self._casters.add(caster, placement)
