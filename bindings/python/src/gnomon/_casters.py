"""Meshes and their placements: what a scene keeps of them, and their twins in the library."""
from __future__ import annotations

import copy
import uuid
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from . import _abi, _arrays
from ._abi import lib
from ._arrays import Array
from ._context import Context


class HasFaces(Protocol):
    @property
    def vertices(self) -> Any:
        ...

    @property
    def faces(self) -> Any:
        ...


@dataclass(frozen=True)
class Caster:
    """Names something in a scene, and in every copy of that scene."""

    key: str = field(default_factory=lambda: uuid.uuid4().hex)


def read_transform(given: ArrayLike | None) -> Array:
    if given is None:
        return np.eye(4)
    array = _arrays.numbers("transform", given)
    if array.shape == (3,):
        array = np.column_stack([np.eye(3), array])
    return _arrays.matrix("transform", array, (4, 4), (3, 4), (3, 3))


def _read_indices(given: ArrayLike) -> Array:
    array = _arrays.numbers("triangles", given)
    if array.ndim != 1 and array.shape[-1:] != (3,):
        raise ValueError(f"triangles has the shape {array.shape}, and not (n, 3); split polygons")
    with np.errstate(invalid="ignore"):
        indices = array.astype(np.uint32, order="C")
    changed = array[indices != array]
    if changed.size:
        raise ValueError(f"triangles holds {changed[0]}, which is no vertex's index")
    return indices


def _choose_origin(vertices: Array) -> Array:
    """The library keeps a mesh in floats and its place in doubles, so one that is far off, as in a
    map's coordinates, is moved to its own middle."""
    if _arrays.holds_floats(vertices) or not vertices.size:
        return np.zeros(3)
    low, high = np.array([(axis.min(), axis.max()) for axis in vertices.T], np.float64).T
    with np.errstate(invalid="ignore", over="ignore"):
        middle = (low + high) / 2
        return np.where(abs(middle) > high - low, middle, 0)


def _from_origin(vertices: Array, origin: Array) -> Array:
    with np.errstate(over="ignore"):
        return (vertices - origin if origin.any() else vertices).astype(np.float32, order="C")


@dataclass(eq=False)
class Mesh:
    vertices: Array  # From `origin`.
    indices: Array | None
    origin: Array
    reach: float = field(init=False)  # The largest coordinate.

    def __post_init__(self) -> None:
        self.set_vertices(self.vertices)

    def set_vertices(self, vertices: Array) -> None:
        self.vertices = vertices
        self.reach = float(max(vertices.max(initial=0), -vertices.min(initial=0)))

    @staticmethod
    def read(given: ArrayLike | HasFaces, triangles: ArrayLike | None) -> Mesh:
        source: Any = given
        if hasattr(source, "vertices") and hasattr(source, "faces"):
            if triangles is not None:
                raise TypeError("The mesh has its own faces, so leave out triangles")
            source, triangles = source.vertices, source.faces
        elif not hasattr(source, "__array__") and not hasattr(source, "__len__"):
            raise TypeError(
                f"A {type(source).__name__} is no array, and has no vertices and faces. "
                "Add its meshes one by one, or load it with trimesh's force='mesh'."
            )
        vertices = _arrays.vectors("vertices", source).reshape(-1, 3)
        origin = _choose_origin(vertices)
        indices = None if triangles is None else _read_indices(triangles)
        return Mesh(_from_origin(vertices, origin), indices, origin)

    def create(self, context: Context) -> Any:
        desc = _abi.gn_mesh_desc(
            positions=self.vertices.ctypes.data, vertex_count=len(self.vertices)
        )
        if self.indices is not None:
            desc.indices, desc.index_count = self.indices.ctypes.data, self.indices.size
        return context.call(lib.gn_mesh_create, desc)


@dataclass(eq=False)
class Placement:
    mesh: Mesh
    transform: Array
    transparency: float
    tint: tuple[float, float, float]

    def create(self, context: Context, mesh: _abi.Handle) -> Any:
        matrix = self.world_from_mesh(self.transform)
        desc = _abi.gn_caster_desc(
            mesh=mesh,
            world_from_mesh_f64=matrix.ctypes.data,
            transparency=self.transparency,
            tint=self.tint,
        )
        return context.call(lib.gn_caster_create, desc)

    def world_from_mesh(self, transform: Array) -> Array:
        matrix = transform.copy()
        with np.errstate(invalid="ignore"):
            matrix[:3, 3] += transform[:3, :3] @ self.mesh.origin
        return _arrays.column_major(matrix, np.float64)


def _bound(placements: list[Placement]) -> tuple[Array, Array]:
    """The centre and the half sizes of a box round each."""
    transforms = np.array([placement.transform for placement in placements])
    origins = np.array([placement.mesh.origin for placement in placements])
    reaches = np.array([[placement.mesh.reach] for placement in placements])
    turns, shifts = transforms[:, :3, :3], transforms[:, :3, 3]
    return np.einsum("nij,nj->ni", turns, origins) + shifts, abs(turns).sum(axis=2) * reaches


class Casters:
    """`placements` is plain data, whose arrays are replaced and never written to."""

    def __init__(self, context: Context) -> None:
        self.placements: dict[Caster, Placement] = {}
        self._context = context
        self._handles: dict[Caster | Mesh, _abi.Handle] = {}
        self._users: dict[Mesh, int] = {}
        self._boxes: tuple[Array, Array] | None = None  # Round each caster, until one changes.

    def find(self, caster: Caster) -> Placement:
        self._context.check_open()
        if not isinstance(caster, Caster):
            raise TypeError(f"A {type(caster).__name__} is no caster; pass what `add` returned")
        if caster not in self.placements:
            raise ValueError("The caster was removed, or is another scene's")
        return self.placements[caster]

    def reach(self, point: Array) -> float:
        """About how far from a point the casters reach; 1 if that is nowhere."""
        if not self.placements:
            return 1
        centers, sizes = self._boxes = self._boxes or _bound(list(self.placements.values()))
        return float((abs(centers - point) + sizes).max()) or 1

    def snapshot(self) -> dict[Caster, Placement]:
        """What a copy of the scene is made from. Later changes do not reach it."""
        meshes = {mesh: copy.copy(mesh) for mesh in self._users}
        return {key: replace(old, mesh=meshes[old.mesh]) for key, old in self.placements.items()}

    def add(self, caster: Caster, placement: Placement) -> None:
        mesh = placement.mesh
        if mesh not in self._users:
            self._handles[mesh] = mesh.create(self._context)
        self._users[mesh] = self._users.get(mesh, 0) + 1
        try:
            self._handles[caster] = placement.create(self._context, self._handles[mesh])
        except Exception:
            self._release(mesh)
            raise
        self.placements[caster] = placement
        self._boxes = None

    def move(self, caster: Caster, transform: Array) -> None:
        placement = self.find(caster)
        matrix = placement.world_from_mesh(transform)
        self._context.call(lib.gn_caster_move_f64, self._handles[caster], matrix.ctypes.data)
        placement.transform = transform
        self._boxes = None

    def deform(self, caster: Caster, given: ArrayLike) -> None:
        mesh = self.find(caster).mesh
        vertices = _from_origin(_arrays.vectors("vertices", given).reshape(-1, 3), mesh.origin)
        desc = _abi.gn_mesh_update_desc(positions=vertices.ctypes.data, vertex_count=len(vertices))
        self._context.call(lib.gn_mesh_update, self._handles[mesh], desc)
        mesh.set_vertices(vertices)
        self._boxes = None

    def remove(self, caster: Caster) -> None:
        mesh = self.find(caster).mesh
        self._context.call(lib.gn_caster_destroy, self._handles[caster])
        del self.placements[caster], self._handles[caster]
        self._boxes = None
        self._release(mesh)

    def _release(self, mesh: Mesh) -> None:
        self._users[mesh] -= 1
        if not self._users[mesh]:
            del self._users[mesh]
            self._context.call(lib.gn_mesh_destroy, self._handles.pop(mesh))
