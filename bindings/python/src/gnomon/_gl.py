"""Shadows inside a program's own OpenGL context."""
from __future__ import annotations

import ctypes
from dataclasses import dataclass, field
from typing import Any, Callable, Iterable, Literal, NoReturn, Optional, Protocol

from . import _abi
from ._cameras import OpenGLCamera
from ._lights import Light
from ._scene import Scene

Loader = Callable[[str], Optional[int]]

_GL_TEXTURE0 = 0x84C0
_GL_TEXTURE_2D_ARRAY = 0x8C1A


class Texture(Protocol):
    """As moderngl's are."""

    @property
    def glo(self) -> int:
        ...


@dataclass(frozen=True)
class GLMask:
    """Where a light's mask is, until the next `render`. In GLSL, with a sampler2DArray:

    float lit = texelFetch(masks, ivec3(gl_FragCoord.xy, layer), 0)[channel];
    """

    texture: int
    layer: int
    channel: int
    technique: str
    backend: str
    _bind: Callable[[int, int], None] = field(repr=False, compare=False)

    def use(self, location: int = 0) -> None:
        """Binds the texture, which all of a frame's masks share, to a texture unit."""
        self._bind(location, self.texture)


def _system_loader() -> Any:
    """libglvnd's functions go to whichever context is current, of GLX or of EGL."""
    return _abi.gn_loader(("glXGetProcAddressARB", ctypes.CDLL("libGL.so.1")))


def _texture_binder(loader: Any) -> Callable[[int, int], None]:
    activate = ctypes.CFUNCTYPE(None, ctypes.c_uint)(loader(b"glActiveTexture"))
    bind = ctypes.CFUNCTYPE(None, ctypes.c_uint, ctypes.c_uint)(loader(b"glBindTexture"))

    def bind_to_unit(unit: int, texture: int) -> None:
        activate(_GL_TEXTURE0 + unit)
        bind(_GL_TEXTURE_2D_ARRAY, texture)

    return bind_to_unit


class GLScene(Scene):
    """A scene in the GL context that is current, which must be current in every call.

    Only `close`, or the end of a `with`, frees it. `get_proc` finds GL's functions by name, as
    glfw.get_proc_address does; Linux needs none. "auto" takes the CPU if GL is only emulated.
    """

    def __init__(
        self,
        get_proc: Loader | None = None,
        *,
        backend: Literal["auto", "gl", "cpu"] = "auto",
        threads: int | None = None,
    ) -> None:
        if get_proc is None:
            loader = _system_loader()
        else:
            find = get_proc
            find("glGetString")  # Here, since ctypes drops an exception in a callback.
            loader = _abi.gn_loader(lambda name: find(name.decode()))
        self._open(threads, get_proc=loader, backend=_abi.enum_value("backend", backend))
        self._bind = _texture_binder(loader)

    def render(
        self,
        camera: OpenGLCamera,
        lights: Iterable[Light],
        depth: Texture | int | None = None,
    ) -> list[GLMask]:
        """Draws each light's mask for a depth texture, or with none for the casters themselves.

        It leaves GL's state as it was, and the GL back end does not wait for the GPU.
        """
        if not isinstance(camera, OpenGLCamera):
            raise TypeError(f"A {type(camera).__name__} is no OpenGLCamera")
        frame = camera._frame(None, self._casters.reach)
        if depth is not None:
            frame.desc.depth_texture = getattr(depth, "glo", depth)
            frame.desc.multisampled = getattr(depth, "samples", 0) > 0
            frame.desc.depth_from_casters = False
        with self._context.lock:
            return [self._wrap(mask) for mask in self._renderer.draw_masks(frame, list(lights))]

    def _wrap(self, mask: _abi.gn_mask) -> GLMask:
        names = (_abi.ENUMS["technique"][mask.technique], _abi.ENUMS["backend"][mask.backend])
        return GLMask(mask.texture, mask.layer, mask.channel, *names, self._bind)

    def __getstate__(self) -> NoReturn:
        raise TypeError("A GLScene belongs to its GL context, so only a Scene can be pickled")
