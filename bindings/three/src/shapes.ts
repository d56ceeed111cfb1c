// Turns three.js's geometry into gnomon's meshes, which all objects that are alike share.
import {
  type BufferAttribute,
  type BufferGeometry,
  type InterleavedBufferAttribute,
  type Material,
  Mesh,
  Vector2,
  Vector3,
} from "three";
import { type Cutout, type CutoutReader, cutoutOf, inputsOf } from "./cutouts.js";
import {
  type Library,
  type MeshDesc,
  type MeshHandle,
  Unsupported,
  type Vertices,
} from "./library.js";

type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** Some of a geometry's indices, or of its vertices if it has none. */
export interface Range {
  start: number;
  count: number;
}

export function areEqual(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false;
  return true;
}

function versionOf(attribute: Attribute | null | undefined): number | undefined {
  return attribute && "data" in attribute ? attribute.data.version : attribute?.version;
}

function isFlat(material: Material): boolean {
  return "flatShading" in material && material.flatShading === true;
}

function uvsOf(geometry: BufferGeometry, { first }: Cutout): Attribute | undefined {
  return geometry.attributes[first.channel ? `uv${first.channel}` : "uv"];
}

function deforms(object: Mesh): boolean {
  return "isSkinnedMesh" in object || object.geometry.morphAttributes.position !== undefined;
}

/** Adds all that a mesh must be made again for, but for its ranges. */
export function listInputs(object: Mesh, material: Material, list: unknown[]): void {
  const { geometry } = object;
  const { position, normal } = geometry.attributes;
  list.push(position, normal, geometry.index, versionOf(geometry.index), isFlat(material));
  list.push(deforms(object) ? object : null);
  const cutout = cutoutOf(material);
  const uvs = cutout && uvsOf(geometry, cutout);
  if (cutout) list.push(uvs, versionOf(uvs), ...inputsOf(cutout));
}

function inMemory<T extends Attribute>(attribute: T): T {
  if (!attribute.array) throw new Unsupported("gnomon needs a caster's vertices in memory");
  return attribute;
}

/** Whole triangles, with their indices counted from the first vertex that they use. */
function readTriangles(geometry: BufferGeometry, ranges: Range[]) {
  const index = geometry.index && inMemory(geometry.index);
  const indices = new Uint32Array(ranges.reduce((sum, { count }) => sum + count, 0));
  let [at, low, high] = [0, Infinity, 0];
  for (const { start, count } of ranges) {
    for (let i = start; i < start + count; i++) {
      const vertex = (indices[at++] = index ? index.getX(i) : i);
      low = Math.min(low, vertex);
      high = Math.max(high, vertex);
    }
  }
  const end = Math.min(high + 1, geometry.attributes.position.count);
  const used: Range = { start: low, count: Math.max(end - low, 0) };
  return { indices: indices.map((vertex) => vertex - low), used };
}

function readVectors({ start, count }: Range, read: (vertex: number, out: Vector3) => void) {
  const vectors = new Float32Array(3 * count);
  const vector = new Vector3();
  for (let i = 0; i < count; i++) {
    read(start + i, vector);
    vector.toArray(vectors, 3 * i);
  }
  return vectors;
}

function readUvs(geometry: BufferGeometry, cutout: Cutout, { start, count }: Range): Float32Array {
  const attribute = uvsOf(geometry, cutout);
  const uvs = new Float32Array(2 * count);
  const uv = new Vector2();
  if (attribute) inMemory(attribute);
  for (let i = 0; i < count; i++) {
    uv.set(attribute?.getX(start + i) ?? 0, attribute?.getY(start + i) ?? 0);
    uv.applyMatrix3(cutout.first.matrix).toArray(uvs, 2 * i);
  }
  return uvs;
}

/** One of gnomon's meshes. */
export class Shape {
  readonly handle: MeshHandle;
  readonly key: string;
  users = 0;
  readonly #library: Library;
  readonly #used: Range;
  readonly #isFlat: boolean;
  #pose: unknown[];

  constructor(store: Store, key: string, object: Mesh, material: Material, ranges: Range[]) {
    const { indices, used } = readTriangles(object.geometry, ranges);
    this.key = key;
    this.#library = store.library;
    this.#used = used;
    this.#isFlat = isFlat(material);
    this.#pose = poseOf(object);
    const desc: MeshDesc = { ...this.#readVertices(object), indices };
    const cutout = cutoutOf(material);
    if (cutout) {
      const alpha = store.cutouts.read(cutout);
      desc.cutout = { alpha, uvs: readUvs(object.geometry, cutout, used), cutoff: cutout.cutoff };
    }
    this.handle = store.library.createMesh(desc);
  }

  /** Follows vertices that have been written to, or morphed. */
  refresh(object: Mesh, pose: unknown[]): void {
    if (areEqual(pose, this.#pose)) return;
    this.#library.updateMesh(this.handle, this.#readVertices(object));
    this.#pose = pose;
  }

  #readVertices(object: Mesh): Vertices {
    const { position, normal } = object.geometry.attributes;
    inMemory(position);
    const positions = readVectors(this.#used, (i, out) => object.getVertexPosition(i, out));
    if (this.#isFlat || !normal) return { positions, normals: new Float32Array(positions.length) };
    if (deforms(object) || !normal.array) return { positions };
    const normals = readVectors(this.#used, (i, out) => out.fromBufferAttribute(normal, i));
    return { positions, normals };
  }
}

/** All that moves the vertices of an object's meshes. */
export function poseOf(object: Mesh): unknown[] {
  const { position, normal } = object.geometry.attributes;
  return [versionOf(position), versionOf(normal), "isSkinnedMesh" in object ? {} : Mesh, ...(object.morphTargetInfluences ?? [])];
}

interface Store {
  library: Library;
  cutouts: CutoutReader;
}

export class Shapes {
  readonly #store: Store;
  readonly #shapes = new Map<string, Shape>();
  readonly #ids = new WeakMap<object, number>();
  #nextId = 0;

  constructor(library: Library, cutouts: CutoutReader) {
    this.#store = { library, cutouts };
  }

  /** Equal for the materials whose triangles can be one mesh. */
  keyOf(object: Mesh, material: Material): string {
    const inputs: unknown[] = [];
    listInputs(object, material, inputs);
    return inputs.map((input) => (input instanceof Object ? this.#idOf(input) : input)).join();
  }

  acquire(object: Mesh, material: Material, ranges: Range[]): Shape {
    const key = [this.keyOf(object, material), ...ranges.map((r) => `${r.start}+${r.count}`)].join();
    const shape = this.#shapes.get(key) ?? new Shape(this.#store, key, object, material, ranges);
    this.#shapes.set(key, shape);
    shape.users++;
    return shape;
  }

  release(shape: Shape): void {
    if (--shape.users > 0) return;
    this.#shapes.delete(shape.key);
    this.#store.library.destroyMesh(shape.handle);
  }

  #idOf(object: object): string {
    if (!this.#ids.has(object)) this.#ids.set(object, this.#nextId++);
    return `#${this.#ids.get(object)}`;
  }
}
