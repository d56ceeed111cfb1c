// Finds a scene's casters, and tells those that gnomon can cast from those that it cannot.
import type {
  InstancedMesh,
  Material,
  Mesh,
  MeshStandardMaterial,
  Object3D,
  WebGLRenderer,
} from "three";
import { Caster, forEachMaterial } from "./caster.js";
import { CutoutReader } from "./cutouts.js";
import { type Library, Unsupported } from "./library.js";
import { Shapes } from "./shapes.js";
import type { Warnings } from "./warnings.js";

// three.js announces nothing when a thing is removed. So long an absence is taken for that; a shorter
// one may be another scene's turn.
const MOST_MISSED_RENDERS = 256;

export function isDisplaced(material: Material): boolean {
  const { displacementMap, displacementScale, displacementBias } = material as MeshStandardMaterial;
  return Boolean(displacementMap && (displacementScale || displacementBias));
}

export function isClipped(material: Material, renderer: WebGLRenderer): boolean {
  return renderer.localClippingEnabled && Boolean(material.clippingPlanes?.length);
}

function materialObstacle(material: Material, renderer: WebGLRenderer): string | undefined {
  if ((material as MeshStandardMaterial).wireframe) return "a wireframe";
  if (isDisplaced(material)) return "a displacementMap";
  if (material.clipShadows && isClipped(material, renderer)) return "with clipShadows";
  return undefined;
}

/** What keeps gnomon from casting the object, if anything does. */
function obstacle(object: Object3D, renderer: WebGLRenderer): string | undefined {
  const mesh = object as Mesh;
  if (!mesh.isMesh) return "points and lines";
  if (mesh.customDepthMaterial || mesh.customDistanceMaterial) return "a custom depth material";
  if ("isInstancedBufferGeometry" in mesh.geometry) return "an InstancedBufferGeometry";
  if ((mesh as InstancedMesh).morphTexture) return "instances that morph";
  let found: string | undefined;
  forEachMaterial(mesh, (material) => (found ??= materialObstacle(material, renderer)));
  return found;
}

function isDrawn(object: Object3D): boolean {
  return "isMesh" in object || "isLine" in object || "isPoints" in object;
}

function isIn(object: Object3D | null, scene: Object3D): boolean {
  return object !== null && (object === scene || isIn(object.parent, scene));
}

/** A bit for each group of lights that the object does not cast for. */
function ignoredLights(object: Object3D, groups: number[]): number {
  return groups.reduce(
    (bits, layers, i) => (object.layers.mask & layers ? bits : bits | (1 << i)),
    0,
  );
}

export interface CastFrame {
  /** The objects that gnomon casts. */
  taken: Object3D[];
  /** Whether any are left for three.js's maps. */
  leftAny: boolean;
}

export class Casters {
  readonly #renderer: WebGLRenderer;
  readonly #warnings: Warnings;
  readonly #cutouts: CutoutReader;
  readonly #library: Library;
  readonly #shapes: Shapes;
  readonly #casters = new Map<Mesh, { caster: Caster; seenAt: number }>();
  #renders = 0;

  constructor(renderer: WebGLRenderer, library: Library, warnings: Warnings) {
    this.#renderer = renderer;
    this.#warnings = warnings;
    this.#cutouts = new CutoutReader(renderer);
    this.#library = library;
    this.#shapes = new Shapes(library, this.#cutouts);
  }

  /** `groups` has the layers that cast for each group of lights. */
  follow(scene: Object3D, groups: number[]): CastFrame {
    const frame: CastFrame = { taken: [], leftAny: false };
    const layers = groups.reduce((all, group) => all | group, 0);
    scene.traverseVisible((object) => {
      if (!object.castShadow || !(object.layers.mask & layers) || !isDrawn(object)) return;
      const refusal = this.#take(object, groups);
      if (refusal) this.#warnings.fallBack(refusal, object);
      else frame.taken.push(object);
      frame.leftAny ||= refusal !== undefined;
    });
    this.#sweep(scene);
    return frame;
  }

  destroy(): void {
    for (const { caster } of this.#casters.values()) caster.destroy();
    this.#cutouts.destroy();
  }

  #find(object: Mesh): Caster {
    let entry = this.#casters.get(object);
    if (!entry) {
      entry = { caster: new Caster(object, this.#library, this.#shapes), seenAt: 0 };
      this.#casters.set(object, entry);
    }
    entry.seenAt = this.#renders;
    return entry.caster;
  }

  /** What is only hidden, as a level of detail may be for long, is kept. */
  #sweep(scene: Object3D): void {
    for (const [object, { caster, seenAt }] of this.#casters) {
      const missed = this.#renders - seenAt;
      if (missed === 1) caster.rest();
      if (missed === 0 || missed % MOST_MISSED_RENDERS > 0 || isIn(object, scene)) continue;
      caster.destroy();
      this.#casters.delete(object);
    }
    this.#renders++;
  }

  /** Returns the reason, if gnomon cannot. */
  #take(object: Object3D, groups: number[]): string | undefined {
    const found = obstacle(object, this.#renderer);
    if (found) return `gnomon cannot cast ${found}`;
    const caster = this.#find(object as Mesh);
    try {
      caster.follow(ignoredLights(object, groups));
      return undefined;
    } catch (error) {
      caster.rest();
      if (error instanceof Unsupported) return error.message;
      throw error;
    }
  }
}
