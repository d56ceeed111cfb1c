// Chooses how each material gets its shadows.
//
// A mask is the best and the cheapest, but has one surface for each pixel. So it serves what a depth
// pre-pass can stand in for: opaque things that are drawn where their vertices say. The rest use the
// lookup, which takes a mask where that has their surface, and else reads maps that serve any point.
import {
  LessDepth,
  LessEqualDepth,
  Material,
  type Mesh,
  type MeshStandardMaterial,
  type Object3D,
  type RenderItem,
  type Scene,
  type ShaderMaterial,
  type WebGLRenderList,
  type WebGLRenderer,
} from "three";
import { isClipped, isDisplaced } from "./casters.js";

/** `own` is three.js's shadows alone, and `none` is for a material that nothing receives with. */
export type Route = "mask" | "lookup" | "own" | "none";

export type Drawn = Pick<RenderItem, "object" | "material" | "geometry" | "group">;

export interface Receivers {
  /** Every lit material has one. */
  routes: Map<Material, Route>;
  /** The draws that receive by each route. */
  mask: Drawn[];
  lookup: Drawn[];
}

const LIT = ["MeshStandard", "MeshLambert", "MeshPhong", "MeshToon", "Shadow"].map(
  (kind) => `is${kind}Material`,
);

function isLit(material: Material): boolean {
  return LIT.some((kind) => kind in material) || (material as ShaderMaterial).lights === true;
}

function hasOwnShader(material: Material): boolean {
  return (
    "isShaderMaterial" in material ||
    material.onBeforeCompile !== Material.prototype.onBeforeCompile
  );
}

function hidesWhatIsBehind(material: Material): boolean {
  const { transmission = 0 } = material as { transmission?: number };
  return (
    !material.transparent &&
    !(transmission > 0) &&
    !material.alphaHash &&
    !material.stencilWrite &&
    material.colorWrite &&
    material.depthWrite &&
    material.depthTest &&
    (material.depthFunc === LessEqualDepth || material.depthFunc === LessDepth)
  );
}

function suitsMask(material: Material, renderer: WebGLRenderer): boolean {
  return (
    hidesWhatIsBehind(material) &&
    !material.alphaToCoverage &&
    !(material as MeshStandardMaterial).wireframe &&
    !hasOwnShader(material) &&
    !isDisplaced(material) &&
    !isClipped(material, renderer) &&
    renderer.clippingPlanes.length === 0 &&
    !renderer.capabilities.logarithmicDepthBuffer
  );
}

/** `items` are what a render draws, each with the material that it is drawn with. */
export function findReceivers(
  renderer: WebGLRenderer,
  items: Drawn[],
  needsOwn: (material: Material) => boolean,
): Receivers {
  const routes = new Map<Material, Route>();
  for (const { object, material } of items) {
    const known = routes.get(material);
    if (!known && !isLit(material)) continue;
    if (!known) routes.set(material, needsOwn(material) ? "own" : "none");
    if (!object.receiveShadow || routes.get(material) === "own" || known === "lookup") continue;
    const isMasked = "isMesh" in object && (known === "mask" || suitsMask(material, renderer));
    routes.set(material, isMasked ? "mask" : "lookup");
  }
  const by = (route: Route) =>
    items.filter(({ object, material }) => object.receiveShadow && routes.get(material) === route);
  return { routes, mask: by("mask"), lookup: by("lookup") };
}

export function itemsOfRender(list: WebGLRenderList, scene: Object3D): Drawn[] {
  const items = [...list.opaque, ...list.transmissive, ...list.transparent];
  const material = (scene as Scene).overrideMaterial;
  if (!material) return items;
  return items.map((item) => (item.material.allowOverride ? { ...item, material } : item));
}

/** What `compile` prepares: all of a scene, seen or not. */
export function itemsOfScene(scene: Object3D): Drawn[] {
  const items: Drawn[] = [];
  scene.traverse((object) => {
    for (const material of [(object as Partial<Mesh>).material ?? []].flat())
      items.push({ object, material, geometry: null, group: null });
  });
  return items;
}
