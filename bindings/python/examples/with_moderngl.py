"""A moderngl program that gets its shadows from gnomon's GL back end, in its own context.

Usage: python with_moderngl.py PICTURE.png
"""
from __future__ import annotations

import itertools
import sys
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray
from PIL import Image

import gnomon

SIZE = (480, 320)
SUN = gnomon.Sun(direction=(1, -1, 0.5))

VERTEX_SHADER = """#version 330
uniform mat4 clip_from_world;
in vec3 position;
out vec3 world_position;
void main() {
  world_position = position;
  gl_Position = clip_from_world * vec4(position, 1);
}"""

FRAGMENT_SHADER = """#version 330
uniform sampler2DArray masks;
uniform int layer, channel;
uniform vec3 sun_direction;
in vec3 world_position;
out vec4 color;
void main() {
  vec3 normal = normalize(cross(dFdx(world_position), dFdy(world_position)));
  float lit = texelFetch(masks, ivec3(gl_FragCoord.xy, layer), 0)[channel];
  vec3 albedo = world_position.y > 0.5 ? vec3(1, 0.6, 0.3) : vec3(1);
  color = vec4(albedo * (0.2 + 0.8 * lit * max(dot(normal, -normalize(sun_direction)), 0)), 1);
}"""


def box(low: tuple[float, ...], high: tuple[float, ...]) -> NDArray[np.float32]:
    """Three corners for each triangle."""
    corners = np.array(list(itertools.product(*zip(low, high))), np.float32)
    sides = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]
    return corners.take(np.array(sides)[:, [0, 1, 2, 0, 2, 3]].ravel(), axis=0)


def make_camera() -> gnomon.OpenGLCamera:
    """From (0, 6, 8), looking at the origin, with depth from 1 to 21."""
    view = [[1, 0, 0, 0], [0, 0.8, -0.6, 0], [0, 0.6, 0.8, -10], [0, 0, 0, 1]]
    projection = [[2, 0, 0, 0], [0, 3, 0, 0], [0, 0, -1.1, -2.1], [0, 0, -1, 0]]
    return gnomon.OpenGLCamera(np.array(view), np.array(projection), *SIZE)


def draw(gl: Any, scene: gnomon.GLScene, vertices: NDArray[np.float32]) -> Any:
    camera = make_camera()
    program = gl.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER)
    clip_from_world = np.matmul(camera.projection, camera.view)
    program["clip_from_world"].write(clip_from_world.astype("f4").tobytes(order="F"))
    program["sun_direction"] = SUN.direction
    triangles = gl.vertex_array(program, [(gl.buffer(vertices), "3f", "position")])
    depth = gl.depth_texture(SIZE)
    target = gl.framebuffer([gl.texture(SIZE, 4)], depth)
    target.use()
    gl.enable(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
    gl.depth_func = "<="

    # Each frame: the depth, then the masks, then the picture.
    target.clear(0.5, 0.7, 0.9)
    triangles.render()
    (mask,) = scene.render(camera, [SUN], depth)
    mask.use(location=0)
    program["layer"], program["channel"] = mask.layer, mask.channel
    triangles.render()
    print(f"Shadows by {mask.technique} on the {mask.backend} back end")
    return Image.frombytes("RGB", SIZE, target.read(), "raw", "RGB", 0, -1)


def main(path: str = "shadows.png") -> None:
    settings: dict[str, Any] = {"backend": "egl"}  # Needs no display. A window's context works too.
    gl = moderngl.create_context(standalone=True, **settings)
    floor, table = box((-4, -0.2, -3), (4, 0, 3)), box((-2, 1, -1), (0, 1.2, 1))
    with gnomon.GLScene(backend="gl") as scene:
        scene.add(floor)
        scene.add(table)
        draw(gl, scene, np.concatenate([floor, table])).save(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
