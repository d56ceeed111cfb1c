// The depth pre-pass: it draws the receivers that read masks, and nothing else. What lies in front of
// them hides their masks too, and so need not be in it.
import {
  type BatchedMesh,
  type Camera,
  DepthTexture,
  FloatType,
  type Material,
  MeshBasicMaterial,
  RedFormat,
  WebGLRenderTarget,
  type WebGLRenderer,
} from "three";
import type { Drawn } from "./receivers.js";
import { contextOf, keepingTarget } from "./state.js";

export function makeDepthTarget(): WebGLRenderTarget {
  return new WebGLRenderTarget(1, 1, {
    format: RedFormat,
    depthTexture: new DepthTexture(1, 1, FloatType),
  });
}

/** All that decides which of a material's fragments are drawn. */
function coverageOf(material: Material) {
  const { side, alphaTest, opacity, vertexColors, map, alphaMap } = material as MeshBasicMaterial;
  return alphaTest > 0 ? { side, alphaTest, opacity, vertexColors, map, alphaMap } : { side };
}

export class DepthPass {
  readonly #renderer: WebGLRenderer;
  /** One for each kind of program, so that three.js need not look for it again at every draw. */
  readonly #materials = new Map<string, MeshBasicMaterial>();

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
  }

  /** Returns the target's depth texture. */
  draw(items: Drawn[], camera: Camera, target: WebGLRenderTarget): WebGLTexture {
    const renderer = this.#renderer;
    const gl = contextOf(renderer);
    return keepingTarget(renderer, () => {
      renderer.setRenderTarget(target);
      renderer.clear(false, true, false);
      for (const item of items) this.#drawItem(item, camera);
      return gl.getFramebufferAttachmentParameter(
        gl.FRAMEBUFFER,
        gl.DEPTH_ATTACHMENT,
        gl.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME,
      ) as WebGLTexture;
    });
  }

  destroy(): void {
    for (const material of this.#materials.values()) material.dispose();
  }

  #drawItem(item: Drawn, camera: Camera): void {
    const { object, geometry, group } = item;
    if (!geometry) return;
    const material = this.#standIn(item);
    object.modelViewMatrix.multiplyMatrices(camera.matrixWorldInverse, object.matrixWorld);
    // A batch chooses its instances for a camera here.
    if ((object as BatchedMesh).isBatchedMesh)
      object.onBeforeShadow(
        this.#renderer,
        object as never,
        camera,
        camera,
        geometry,
        material,
        group as never,
      );
    this.#renderer.renderBufferDirect(
      camera,
      null as never,
      geometry,
      material,
      object,
      group as never,
    );
  }

  #standIn({ object, material }: Drawn): MeshBasicMaterial {
    const coverage = coverageOf(material);
    const { map, alphaMap } = coverage;
    const textures = coverage.alphaTest && [map?.channel, alphaMap?.channel, material.vertexColors];
    const key = `${object.type} ${"isInstancedMesh" in object} ${material.side} ${textures}`;
    let standIn = this.#materials.get(key);
    if (!standIn) {
      standIn = new MeshBasicMaterial({ colorWrite: false, fog: false });
      this.#materials.set(key, standIn);
    }
    // three.js sends a material's uniforms again only if the program has changed.
    if (textures) this.#renderer.state.useProgram(null as never);
    return Object.assign(standIn, coverage);
  }
}
