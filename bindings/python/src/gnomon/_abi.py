"""The part of gnomon.h that this package uses, for ctypes, which releases the GIL in each call.

A struct stops at the last field that is used: the library takes the rest as zero.
"""
from __future__ import annotations

import ctypes
from ctypes import (
    POINTER,
    c_bool,
    c_char_p,
    c_double,
    c_float,
    c_int,
    c_int32,
    c_size_t,
    c_uint32,
    c_uint64,
    c_void_p,
)
from pathlib import Path
from typing import Any

# Each enum's names, in the order of their values.
ENUMS = {
    "backend": ("auto", "gl", "cpu"),
    "light": ("sun", "spot", "point"),
    "quality": ("medium", "low", "high"),
    "technique": ("auto", "map", "volume", "planar", "exact", "virtual"),
}
FIRST_WARNING = 100

gn_loader = ctypes.CFUNCTYPE(c_void_p, c_char_p)
gn_log_callback = ctypes.CFUNCTYPE(None, c_void_p, c_int, c_char_p)


def enum_value(enum: str, name: str) -> int:
    if name not in ENUMS[enum]:
        raise ValueError(f"{enum} is {name!r}, and not one of {', '.join(ENUMS[enum])}")
    return ENUMS[enum].index(name)


class Handle(ctypes.Structure):
    _fields_ = [("id", c_uint64)]


class Desc(ctypes.Structure):
    """As GN_DESC: a struct that knows its own size."""

    def __init__(self, **fields: Any) -> None:
        super().__init__(struct_size=ctypes.sizeof(self), **fields)


class gn_context_desc(Desc):
    _fields_ = [
        ("struct_size", c_uint32),
        ("get_proc", gn_loader),
        ("log", gn_log_callback),
        ("reallocate", c_void_p),
        ("user", c_void_p),
        ("max_gl_level", c_int),
        ("skip_state_restore", c_bool),
        ("backend", c_int),
        ("threads", c_uint32),
    ]


class gn_mesh_desc(Desc):
    _fields_ = [
        ("struct_size", c_uint32),
        ("positions", c_void_p),
        ("position_stride", c_size_t),
        ("vertex_count", c_size_t),
        ("indices", c_void_p),
        ("index_count", c_size_t),
    ]


class gn_mesh_update_desc(Desc):
    _fields_ = [
        ("struct_size", c_uint32),
        ("positions", c_void_p),
        ("position_stride", c_size_t),
        ("vertex_count", c_size_t),
    ]


class gn_caster_desc(Desc):
    _fields_ = [
        ("struct_size", c_uint32),
        ("mesh", Handle),
        ("world_from_mesh", c_void_p),
        ("world_from_mesh_f64", c_void_p),
        ("disabled", c_bool),
        ("drawn_whole", c_bool),
        ("ignored_lights", c_uint32),
        ("draw", c_void_p),
        ("user", c_void_p),
        ("bounds", c_float * 3 * 2),
        ("transparency", c_float),
        ("tint", c_float * 3),
    ]


class gn_light_desc(Desc):
    _fields_ = [
        ("struct_size", c_uint32),
        ("type", c_int),
        ("position", c_double * 3),
        ("direction", c_double * 3),
        ("cone_degrees", c_double),
        ("range", c_double),
        ("radius", c_double),
        ("angle_degrees", c_double),
        ("technique", c_int),
        ("filter", c_int),
        ("filter_width", c_float),
        ("texel_budget", c_uint32),
        ("quality", c_int),
        ("disabled", c_bool),
        ("plane", c_double * 4),
        ("volume_method", c_int),
        ("group", c_uint32),
        ("shadow_transparency", c_float),
        ("cascades", c_uint32),
        ("shadow_distance", c_double),
        ("colored", c_bool),
    ]


class gn_view_desc(Desc):
    _fields_ = [("struct_size", c_uint32), ("output", c_int), ("wait_for_gpu", c_bool)]


class gn_frame_desc(Desc):
    _fields_ = [
        ("struct_size", c_uint32),
        ("view_from_world", c_void_p),
        ("view_from_world_f64", c_void_p),
        ("clip_from_view", c_void_p),
        ("depth_texture", c_uint32),
        ("width", c_uint32),
        ("height", c_uint32),
        ("x", c_uint32),
        ("y", c_uint32),
        ("reversed_depth", c_bool),
        ("clip_zero_to_one", c_bool),
        ("clip_upper_left", c_bool),
        ("multisampled", c_bool),
        ("depth_from_casters", c_bool),
        ("normal_texture", c_uint32),
        ("normals_in_view_space", c_bool),
        ("normals_signed", c_bool),
        ("depth_pixels", c_void_p),
        ("normal_pixels", c_void_p),
        ("depth_bits", c_uint32),
    ]


class gn_mask(Desc):
    _fields_ = [
        ("struct_size", c_uint32),
        ("texture", c_uint32),
        ("layer", c_int32),
        ("channel", c_int32),
        ("technique", c_int),
        ("backend", c_int),
    ]


class gn_points_desc(Desc):
    _fields_ = [
        ("struct_size", c_uint32),
        ("positions", c_void_p),
        ("positions_f64", c_void_p),
        ("position_stride", c_size_t),
        ("count", c_size_t),
        ("normals", c_void_p),
        ("normal_stride", c_size_t),
        ("colored", c_bool),
        ("normals_f64", c_void_p),
        ("position_axis_stride", c_size_t),
        ("normal_axis_stride", c_size_t),
    ]


# Each function's result, and then its arguments.
FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "gn_result_name": (c_char_p, c_int),
    "gn_create": (c_void_p, POINTER(gn_context_desc)),
    "gn_destroy": (None, c_void_p),
    "gn_mesh_create": (Handle, c_void_p, POINTER(gn_mesh_desc)),
    "gn_mesh_update": (c_int, c_void_p, Handle, POINTER(gn_mesh_update_desc)),
    "gn_mesh_destroy": (c_int, c_void_p, Handle),
    "gn_caster_create": (Handle, c_void_p, POINTER(gn_caster_desc)),
    "gn_caster_move_f64": (c_int, c_void_p, Handle, c_void_p),
    "gn_caster_destroy": (c_int, c_void_p, Handle),
    "gn_light_create": (Handle, c_void_p, POINTER(gn_light_desc)),
    "gn_light_update": (c_int, c_void_p, Handle, POINTER(gn_light_desc)),
    "gn_light_destroy": (c_int, c_void_p, Handle),
    "gn_view_create": (Handle, c_void_p, POINTER(gn_view_desc)),
    "gn_render": (c_int, c_void_p, Handle, POINTER(gn_frame_desc)),
    "gn_view_mask": (c_int, c_void_p, Handle, Handle, POINTER(gn_mask)),
    "gn_read_mask": (c_int, c_void_p, Handle, Handle, c_void_p, c_size_t),
    "gn_read_colored_mask": (c_int, c_void_p, Handle, Handle, c_void_p, c_size_t),
    "gn_query_points": (c_int, c_void_p, Handle, POINTER(gn_points_desc), c_void_p),
}


def _load() -> ctypes.CDLL:
    library = ctypes.CDLL(str(Path(__file__).with_name("libgnomon.so")))
    for name, (result, *arguments) in FUNCTIONS.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


lib = _load()
