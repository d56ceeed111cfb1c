// Reads the alpha of a material that has `alphaTest`. The GPU samples it, since only it can read
// every kind of texture, compressed ones among them, and turns each the right way up.
import {
  ClampToEdgeWrapping,
  type Material,
  Mesh,
  MirroredRepeatWrapping,
  NearestFilter,
  OrthographicCamera,
  PlaneGeometry,
  ShaderMaterial,
  type Texture,
  Vector2,
  WebGLRenderTarget,
  type WebGLRenderer,
  type Wrapping,
} from "three";
import { type Alpha, Unsupported, WRAPS } from "./library.js";
import { keepingTarget } from "./state.js";

// gnomon filters bilinearly, so a small texture with square texels is enlarged to keep them square.
const SQUARE_TEXELS_SIDE = 256;
const MOST_SIDE = 4096;

export interface Cutout {
  map: Texture | null;
  alphaMap: Texture | null;
  /** One of the two, for their UVs and wrapping. */
  first: Texture;
  cutoff: number;
}

/** As three.js's own shadows have it. */
export function cutoutOf(material: Material): Cutout | undefined {
  const cutoff = material.alphaToCoverage ? 0.5 : Math.min(material.alphaTest, 1);
  if (!(cutoff > 0)) return undefined;
  const { map = null, alphaMap = null } = material as Partial<Cutout>;
  const first = map ?? alphaMap;
  return first ? { map, alphaMap, first, cutoff } : undefined;
}

function placementOf(texture: Texture): number[] {
  if (texture.matrixAutoUpdate) texture.updateMatrix();
  return [texture.channel, texture.wrapS, texture.wrapT, ...texture.matrix.elements];
}

/** All that a mesh with this cut-out depends on. */
export function inputsOf({ map, alphaMap, cutoff }: Cutout): unknown[] {
  const of = (texture: Texture | null) =>
    texture ? [texture, texture.version, ...placementOf(texture)] : [null];
  return [cutoff, ...of(map), ...of(alphaMap)];
}

function check({ map, alphaMap }: Cutout): void {
  for (const texture of [map, alphaMap])
    if (texture && (texture.isRenderTargetTexture || "isVideoTexture" in texture))
      throw new Unsupported("gnomon cannot follow a cut-out that is a video or a render target");
  if (map && alphaMap && String(placementOf(map)) !== String(placementOf(alphaMap)))
    throw new Unsupported("gnomon cannot cast a map and an alphaMap that have different UVs");
}

function sizeOf(texture: Texture | null): Vector2 {
  if (!texture?.image) return new Vector2(1, 1);
  const { width = 1, height = 1 } = texture.image as Partial<ImageBitmap>;
  const size = new Vector2(width, height).clampScalar(1, MOST_SIDE);
  const factor = Math.ceil(SQUARE_TEXELS_SIDE / Math.max(size.x, size.y));
  return texture.magFilter === NearestFilter ? size.multiplyScalar(factor) : size;
}

function wrapOf(wrapping: Wrapping): number {
  if (wrapping === ClampToEdgeWrapping) return WRAPS.clamp;
  return wrapping === MirroredRepeatWrapping ? WRAPS.mirror : WRAPS.repeat;
}

function makeQuad(): Mesh<PlaneGeometry, ShaderMaterial> {
  const material = new ShaderMaterial({
    uniforms: { map: { value: null }, alphaMap: { value: null }, has: { value: new Vector2() } },
    vertexShader: `
      out vec2 place;
      void main() { place = uv; gl_Position = vec4(position, 1.0); }`,
    fragmentShader: `
      uniform sampler2D map, alphaMap;
      uniform vec2 has;
      in vec2 place;
      void main() {
        vec2 alphas = mix(vec2(1.0), vec2(texture(map, place).a, texture(alphaMap, place).g), has);
        gl_FragColor = vec4(alphas.x * alphas.y);
      }`,
  });
  return new Mesh(new PlaneGeometry(2, 2), material);
}

export class CutoutReader {
  readonly #renderer: WebGLRenderer;
  readonly #quad = makeQuad();
  readonly #camera = new OrthographicCamera(-1, 1, 1, -1, -1, 1);
  readonly #kept = new WeakMap<Texture, { key: string; alpha: Alpha }>();

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
  }

  read(cutout: Cutout): Alpha {
    check(cutout);
    const { map, alphaMap, first } = cutout;
    const key = String([map?.id, map?.version, alphaMap?.id, alphaMap?.version]);
    let kept = this.#kept.get(first);
    if (kept?.key !== key) this.#kept.set(first, (kept = { key, alpha: this.#draw(cutout) }));
    return kept.alpha;
  }

  destroy(): void {
    this.#quad.geometry.dispose();
    this.#quad.material.dispose();
  }

  #draw({ map, alphaMap, first }: Cutout): Alpha {
    const { x: width, y: height } = sizeOf(map).max(sizeOf(alphaMap));
    const target = new WebGLRenderTarget(width, height, { depthBuffer: false });
    const pixels = new Uint8Array(4 * width * height);
    const { uniforms } = this.#quad.material;
    uniforms.map.value = map;
    uniforms.alphaMap.value = alphaMap;
    uniforms.has.value = new Vector2(map ? 1 : 0, alphaMap ? 1 : 0);
    keepingTarget(this.#renderer, () => {
      this.#renderer.setRenderTarget(target);
      this.#renderer.render(this.#quad, this.#camera);
      this.#renderer.readRenderTargetPixels(target, 0, 0, width, height, pixels);
    });
    target.dispose();
    const bytes = new Uint8Array(width * height).map((_, i) => pixels[4 * i]);
    return { bytes, width, height, wrapU: wrapOf(first.wrapS), wrapV: wrapOf(first.wrapT) };
  }
}
