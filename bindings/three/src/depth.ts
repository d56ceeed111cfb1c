// The depth pre-pass. The receivers that have only masks come first, and the others get the pixels that
// those leave. What does not receive is left out, since it hides only masks that are not read.
import {
  AlwaysStencilFunc,
  type BatchedMesh,
  type Camera,
  DepthStencilFormat,
  DepthTexture,
  FloatType,
  type Material,
  MeshBasicMaterial,
  NotEqualStencilFunc,
  KeepStencilOp,
  RedFormat,
  ReplaceStencilOp,
  WebGLRenderTarget,
  type WebGLRenderer,
} from "three";
import type { Drawn, Receivers } from "./receivers.js";
import { contextOf, keepingTarget, liftingStencilMask } from "./state.js";

const CLAIMS = { stencilFunc: AlwaysStencilFunc, stencilZPass: ReplaceStencilOp };
const YIELDS = { stencilFunc: NotEqualStencilFunc, stencilZPass: KeepStencilOp };

export function makeDepthTarget(): WebGLRenderTarget {
  return new WebGLRenderTarget(1, 1, {
    format: RedFormat,
    stencilBuffer: true,
    depthTexture: Object.assign(new DepthTexture(1, 1, FloatType), { format: DepthStencilFormat }),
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
  draw({ mask, lookup }: Receivers, camera: Camera, target: WebGLRenderTarget): WebGLTexture {
    const renderer = this.#renderer;
    const gl = contextOf(renderer);
    return keepingTarget(renderer, () => {
      renderer.setRenderTarget(target);
      liftingStencilMask(renderer, () => {
        renderer.clear(false, true, true);
        for (const item of mask) this.#drawItem(item, camera, CLAIMS);
        for (const item of lookup) this.#drawItem(item, camera, YIELDS);
      });
      return gl.getFramebufferAttachmentParameter(
        gl.FRAMEBUFFER,
        gl.DEPTH_STENCIL_ATTACHMENT,
        gl.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME,
      ) as WebGLTexture;
    });
  }

  destroy(): void {
    for (const material of this.#materials.values()) material.dispose();
  }

  #drawItem(item: Drawn, camera: Camera, stencil: Partial<Material>): void {
    const { object, geometry, group } = item;
    if (!geometry || !("isMesh" in object)) return;
    const material = Object.assign(this.#standIn(item), stencil);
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
      standIn = new MeshBasicMaterial({
        colorWrite: false,
        fog: false,
        stencilWrite: true,
        stencilRef: 1,
      });
      this.#materials.set(key, standIn);
    }
    // three.js sends a material's uniforms again only if the program has changed.
    if (textures) this.#renderer.state.useProgram(null as never);
    return Object.assign(standIn, coverage);
  }
}
