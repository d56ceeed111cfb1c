// Keeps gnomon's lights as three.js's are.
import {
  type Camera,
  type DirectionalLight,
  type Light,
  type LightShadow,
  MathUtils,
  type PointLight,
  type SpotLight,
  Vector3,
} from "three";
import { LIGHT_TYPES, type Library, type LightHandle, TECHNIQUES, Unsupported } from "./library.js";
import type { LightOptions } from "./options.js";

// A mask is dark outside its light's reach, so that edge is kept just beyond three.js's own.
const REACH = 1.02;
const MOST_GROUPS = 32;

type ShadowLight = Light & { shadow: LightShadow } & Partial<
    Pick<DirectionalLight, "isDirectionalLight" | "target"> &
      Pick<SpotLight, "isSpotLight" | "angle" | "distance" | "map"> &
      Pick<PointLight, "isPointLight"> & { isSunLight: true }
  >;

/** As three.js's shaders order them: suns, directional lights, spots with a map, other spots, points. */
export function inShaderOrder(lights: Light[]): ShadowLight[] {
  const all = lights as ShadowLight[];
  return [
    ...all.filter((light) => light.isSunLight),
    ...all.filter((light) => light.isDirectionalLight),
    ...all.filter((light) => light.isSpotLight && light.map),
    ...all.filter((light) => light.isSpotLight && !light.map),
    ...all.filter((light) => light.isPointLight),
  ];
}

/** The layers whose objects cast for the light, by three.js's rule. */
function layersOf(light: ShadowLight, camera: Camera): number {
  const own = light.shadow.camera.layers.mask;
  return own & ~1 ? own : camera.layers.mask;
}

function typeOf(light: ShadowLight): number {
  if (light.isPointLight) return LIGHT_TYPES.point;
  return light.isSpotLight ? LIGHT_TYPES.spot : LIGHT_TYPES.sun;
}

export interface LitFrame {
  handles: LightHandle[];
  /** For each group of lights, the layers that cast for it. */
  groups: number[];
}

export class Lights {
  readonly #library: Library;
  readonly #options: WeakMap<Light, LightOptions>;
  /** By their place in the shaders, so a light that has gone leaves no maps behind. */
  readonly #handles: LightHandle[] = [];

  constructor(library: Library, options: WeakMap<Light, LightOptions>) {
    this.#library = library;
    this.#options = options;
  }

  follow(lights: ShadowLight[], camera: Camera): LitFrame {
    const groups = [...new Set(lights.map((light) => layersOf(light, camera)))];
    if (groups.length > MOST_GROUPS)
      throw new Unsupported(`The lights have over ${MOST_GROUPS} different sets of layers`);
    this.#keep(lights.length);
    lights.forEach((light, i) => {
      const handle = (this.#handles[i] ??= this.#library.createLight());
      this.#update(handle, light, groups.indexOf(layersOf(light, camera)));
    });
    return { handles: [...this.#handles], groups };
  }

  destroy(): void {
    this.#keep(0);
  }

  #keep(count: number): void {
    for (const handle of this.#handles.splice(count)) this.#library.destroyLight(handle);
  }

  #update(handle: LightHandle, light: ShadowLight, group: number): void {
    const { angle = 0, radius = 0, technique = "auto" } = this.#options.get(light) ?? {};
    const type = typeOf(light);
    const position = new Vector3().setFromMatrixPosition(light.matrixWorld);
    const target = new Vector3();
    if (light.target) target.setFromMatrixPosition(light.target.matrixWorld);
    this.#library.updateLight(handle, {
      type,
      position,
      direction: target.sub(position),
      coneDegrees: Math.min(2 * REACH * MathUtils.radToDeg(light.angle ?? 0), 360),
      range: Number.isFinite(light.distance) ? REACH * (light.distance ?? 0) : 0,
      size: type === LIGHT_TYPES.sun ? angle : radius,
      technique: TECHNIQUES[technique],
      transparency: MathUtils.clamp(1 - light.shadow.intensity, 0, 1),
      group,
    });
  }
}
