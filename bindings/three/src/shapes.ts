// Turns three.js's geometry into gnomon's meshes, which all objects that are alike share.
import type { BufferGeometry, Material, Mesh } from "three";
import { type Cutout, type CutoutReader, cutoutOf, inputsOf } from "./cutouts.js";
import { areEqual } from "./equal.js";
import type { Library, MeshDesc, MeshHandle, Vertices } from "./library.js";
import { isSkinned, readSkin } from "./skins.js";
import {
  type Attribute,
  type Range,
  readTriangles,
  readUvs,
  readVectors,
  versionOf,
} from "./vertices.js";

function isFlat(material: Material): boolean {
  return "flatShading" in material && material.flatShading === true;
}

function uvsOf(geometry: BufferGeometry, { first }: Cutout): Attribute | undefined {
  return geometry.attributes[first.channel ? `uv${first.channel}` : "uv"];
}

function morphs(object: Mesh): boolean {
  return object.geometry.morphAttributes.position !== undefined;
}

/** Adds all that a mesh must be made again for, but for its ranges. */
export function listInputs(object: Mesh, material: Material, list: unknown[]): void {
  const { geometry } = object;
  const { position, normal } = geometry.attributes;
  list.push(position, normal, geometry.index, versionOf(geometry.index), isFlat(material));
  list.push(morphs(object) ? object : null);
  if (isSkinned(object))
    for (const skin of [geometry.attributes.skinIndex, geometry.attributes.skinWeight])
      list.push(skin, versionOf(skin));
  const cutout = cutoutOf(material);
  const uvs = cutout && uvsOf(geometry, cutout);
  if (cutout) list.push(uvs, versionOf(uvs), ...inputsOf(cutout));
}

/** One of gnomon's meshes. */
export class Shape {
  readonly handle: MeshHandle;
  readonly key: string;
  users = 0;
  readonly #library: Library;
  readonly #used: Range;
  readonly #isFlat: boolean;
  #form: unknown[];

  constructor(store: Store, key: string, object: Mesh, material: Material, ranges: Range[]) {
    const { indices, used } = readTriangles(object.geometry, ranges);
    this.key = key;
    this.#library = store.library;
    this.#used = used;
    this.#isFlat = isFlat(material);
    this.#form = formOf(object);
    const desc: MeshDesc = { ...this.#readVertices(object), indices };
    const cutout = cutoutOf(material);
    if (cutout) {
      const uvs = readUvs(uvsOf(object.geometry, cutout), cutout.first.matrix, used);
      desc.cutout = { alpha: store.cutouts.read(cutout), uvs, cutoff: cutout.cutoff };
    }
    if (isSkinned(object)) desc.skin = readSkin(object.geometry, used);
    this.handle = store.library.createMesh(desc);
  }

  /** Follows vertices that have been written to, or morphed. */
  refresh(object: Mesh, form: unknown[]): void {
    if (areEqual(form, this.#form)) return;
    this.#library.updateMesh(this.handle, this.#readVertices(object));
    this.#form = form;
  }

  #readVertices(object: Mesh): Vertices {
    const { normal } = object.geometry.attributes;
    const positions = readVectors(object, "position", this.#used);
    if (this.#isFlat || !normal) return { positions, normals: new Float32Array(positions.length) };
    return { positions, normals: readVectors(object, "normal", this.#used) };
  }
}

/** All that moves the vertices of an object's meshes. */
export function formOf(object: Mesh): unknown[] {
  const { position, normal } = object.geometry.attributes;
  return [versionOf(position), versionOf(normal), ...(object.morphTargetInfluences ?? [])];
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
    const key = [
      this.keyOf(object, material),
      ...ranges.map((r) => `${r.start}+${r.count}`),
    ].join();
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
