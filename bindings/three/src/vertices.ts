// Reads three.js's attributes, however they are stored, into plain arrays.
import {
  type BufferAttribute,
  type BufferGeometry,
  type InterleavedBufferAttribute,
  type Matrix3,
  type Mesh,
  Vector2,
} from "three";
import { Unsupported } from "./library.js";

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** Some of a geometry's indices, or of its vertices if it has none. */
export interface Range {
  start: number;
  count: number;
}

export function versionOf(attribute: Attribute | null | undefined): number | undefined {
  return attribute && "data" in attribute ? attribute.data.version : attribute?.version;
}

export function inMemory<T extends Attribute>(attribute: T): T {
  if (!attribute.array) throw new Unsupported("gnomon needs a caster's vertices in memory");
  return attribute;
}

/** Whole triangles, with their indices counted from the first vertex that they use. */
export function readTriangles(geometry: BufferGeometry, ranges: Range[]) {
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

/** Positions or normals, with the object's morph targets blended in. */
export function readVectors(
  object: Mesh,
  name: "position" | "normal",
  { start, count }: Range,
): Float32Array {
  const { attributes, morphAttributes, morphTargetsRelative } = object.geometry;
  const vectors = new Float32Array(3 * count);
  const add = (attribute: Attribute, weight: number) => {
    inMemory(attribute);
    for (let i = 0; i < count; i++) {
      vectors[3 * i] += weight * attribute.getX(start + i);
      vectors[3 * i + 1] += weight * attribute.getY(start + i);
      vectors[3 * i + 2] += attribute.itemSize > 2 ? weight * attribute.getZ(start + i) : 0;
    }
  };
  let base = 1;
  morphAttributes[name]?.forEach((target, i) => {
    const influence = object.morphTargetInfluences?.[i] ?? 0;
    if (influence !== 0) add(target, influence);
    if (!morphTargetsRelative) base -= influence;
  });
  add(attributes[name], base);
  return vectors;
}

export function readUvs(
  attribute: Attribute | undefined,
  transform: Matrix3,
  { start, count }: Range,
): Float32Array {
  const uvs = new Float32Array(2 * count);
  const uv = new Vector2();
  if (attribute) inMemory(attribute);
  for (let i = 0; i < count; i++) {
    uv.set(attribute?.getX(start + i) ?? 0, attribute?.getY(start + i) ?? 0);
    uv.applyMatrix3(transform).toArray(uvs, 2 * i);
  }
  return uvs;
}
