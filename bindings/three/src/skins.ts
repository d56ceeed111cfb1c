// A SkinnedMesh's joints, as gnomon takes them.
import { type BufferGeometry, Matrix4, type Mesh, type SkinnedMesh } from "three";
import type { Skin } from "./library.js";
import { type Range, inMemory } from "./vertices.js";

const AT_REST = new Matrix4();
const matrix = new Matrix4();

export function isSkinned(object: Mesh): object is SkinnedMesh {
  const { skinIndex, skinWeight } = object.geometry.attributes;
  return "isSkinnedMesh" in object && skinIndex !== undefined && skinWeight !== undefined;
}

/** A joint with no weight may be any number in a file, so it becomes the first. */
export function readSkin(geometry: BufferGeometry, { start, count }: Range): Skin {
  const [index, weight] = ["skinIndex", "skinWeight"].map((name) =>
    inMemory(geometry.attributes[name]),
  );
  const weights = new Float32Array(4 * count).map((_, i) =>
    weight.getComponent(start + (i >> 2), i & 3),
  );
  const joints = new Uint16Array(4 * count).map((_, i) =>
    weights[i] ? index.getComponent(start + (i >> 2), i & 3) : 0,
  );
  return { joints, weights };
}

/** Each goes from the mesh's space back to it, so floats lose nothing in a large world. */
export function jointMatrices({
  skeleton,
  bindMatrix,
  bindMatrixInverse,
}: SkinnedMesh): Float32Array {
  const all = new Float32Array(16 * skeleton.bones.length);
  skeleton.bones.forEach((bone, i) => {
    matrix.multiplyMatrices(bindMatrixInverse, bone?.matrixWorld ?? AT_REST);
    matrix
      .multiply(skeleton.boneInverses[i])
      .multiply(bindMatrix)
      .toArray(all, 16 * i);
  });
  return all;
}
