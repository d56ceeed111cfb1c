// One of three.js's meshes as gnomon's casters: one for each instance and each kind of material.
import {
  type BatchedMesh,
  type BufferGeometry,
  type InstancedMesh,
  type Material,
  Matrix4,
  type Mesh,
} from "three";
import { areEqual } from "./equal.js";
import { type CasterHandle, type Library, Unsupported } from "./library.js";
import { type Shape, type Shapes, formOf, listInputs } from "./shapes.js";
import { isSkinned, jointMatrices } from "./skins.js";
import type { Range } from "./vertices.js";

interface Slot {
  shape: Shape;
  handle: CasterHandle;
  matrix: number[];
  joints?: Float32Array;
  isPlaced: boolean;
}

// BatchedMesh has no public way to list its instances.
type Batch = BatchedMesh & { _instanceInfo: { active: boolean }[] };

const matrix = new Matrix4();
const inputs: unknown[] = [];

/** The whole triangles of `range` that three.js draws. */
function drawnPart(geometry: BufferGeometry, range: Range): Range {
  const { drawRange, index, attributes } = geometry;
  const all = (index ?? attributes.position)?.count ?? 0;
  const start = Math.max(range.start, drawRange.start, 0);
  const end = Math.min(range.start + range.count, drawRange.start + drawRange.count, all);
  return { start, count: 3 * Math.floor(Math.max(end - start, 0) / 3) };
}

export function forEachMaterial(
  object: Mesh,
  visit: (material: Material, of: Range) => void,
): void {
  const { material, geometry } = object;
  if (!Array.isArray(material)) {
    if (material.visible) visit(material, geometry.drawRange);
    return;
  }
  for (const group of geometry.groups) {
    const own = material[group.materialIndex ?? 0] as Material | undefined;
    if (own?.visible) visit(own, group);
  }
}

export class Caster {
  readonly #object: Mesh;
  readonly #library: Library;
  readonly #store: Shapes;
  #geometry: BufferGeometry | undefined;
  #inputs: unknown[] = [];
  #refusal: Unsupported | undefined;
  /** One for each kind of material; or in a batch, for each geometry that has an instance. */
  #shapes: (Shape | undefined)[] = [];
  #slots: (Slot | undefined)[] = [];
  #placement: unknown[] = [];
  #form: unknown[] = [];
  #ignoredLights = 0;

  constructor(object: Mesh, library: Library, store: Shapes) {
    this.#object = object;
    this.#library = library;
    this.#store = store;
  }

  /** A mesh that gnomon has refused is not offered again until it changes. */
  follow(ignoredLights: number): void {
    const form = formOf(this.#object);
    const isNew = this.#readInputs() || (this.#refusal && !areEqual(form, this.#form));
    try {
      if (isNew) this.#build();
      if (this.#refusal) throw this.#refusal;
      if (ignoredLights !== this.#ignoredLights) this.rest();
      this.#ignoredLights = ignoredLights;
      this.#place();
      for (const shape of this.#shapes) shape?.refresh(this.#object, form);
    } catch (error) {
      if (error instanceof Unsupported) this.#refusal = error;
      this.#release();
      throw error;
    } finally {
      this.#form = form;
    }
    this.#pose();
  }

  /** It casts nothing until it is followed again. */
  rest(): void {
    for (const slot of this.#slots) if (slot) this.#hide(slot);
    this.#placement = [];
  }

  /** It is made again if it is followed again. */
  readonly destroy = (): void => {
    this.#geometry?.removeEventListener("dispose", this.destroy);
    this.#inputs = [];
    this.#release();
  };

  /** True if they have changed. */
  #readInputs(): boolean {
    const object = this.#object;
    const { geometry } = object;
    inputs.length = 0;
    inputs.push(geometry, geometry.drawRange.start, geometry.drawRange.count);
    forEachMaterial(object, (material, { start, count }) => {
      inputs.push(start, count);
      listInputs(object, material, inputs);
    });
    // A batch writes vertices when it adds, replaces or moves a geometry.
    if ("isBatchedMesh" in object) inputs.push(...formOf(object));
    if (areEqual(inputs, this.#inputs)) return false;
    this.#inputs = [...inputs];
    return true;
  }

  #release(): void {
    this.#dropSlotsFrom(0);
    for (const shape of this.#shapes) if (shape) this.#store.release(shape);
    this.#shapes = [];
    this.#placement = [];
  }

  #build(): void {
    const object = this.#object;
    this.#release();
    this.#refusal = undefined;
    this.#geometry?.removeEventListener("dispose", this.destroy);
    this.#geometry = object.geometry;
    this.#geometry.addEventListener("dispose", this.destroy);
    if ("isBatchedMesh" in object) return;

    const kinds = new Map<string, { material: Material; ranges: Range[] }>();
    forEachMaterial(object, (material, range) => {
      const drawn = drawnPart(object.geometry, range);
      const key = this.#store.keyOf(object, material);
      const kind = kinds.get(key) ?? { material, ranges: [] };
      kind.ranges.push(drawn);
      if (drawn.count > 0) kinds.set(key, kind);
    });
    for (const { material, ranges } of kinds.values())
      this.#shapes.push(this.#store.acquire(object, material, ranges));
  }

  #place(): void {
    const object = this.#object;
    if ("isBatchedMesh" in object) this.#placeBatch(object as Batch);
    else if ("isInstancedMesh" in object) this.#placeInstances(object as InstancedMesh);
    else this.#shapes.forEach((shape, i) => this.#put(i, shape, object.matrixWorld));
  }

  #pose(): void {
    if (!isSkinned(this.#object)) return;
    const joints = jointMatrices(this.#object);
    for (const slot of this.#slots) {
      if (!slot || areEqual(joints, slot.joints ?? [])) continue;
      this.#library.poseCaster(slot.handle, joints);
      slot.joints = joints;
    }
  }

  #placeInstances(object: InstancedMesh): void {
    const { instanceMatrix, matrixWorld } = object;
    const count = Math.min(object.count, instanceMatrix.count);
    const placement = [instanceMatrix, instanceMatrix.version, count, ...matrixWorld.elements];
    if (areEqual(placement, this.#placement)) return;
    this.#placement = placement;
    const each = this.#shapes.length;
    this.#dropSlotsFrom(count * each);
    for (let instance = 0; instance < count; instance++) {
      object.getMatrixAt(instance, matrix);
      matrix.premultiply(matrixWorld);
      for (let i = 0; i < each; i++) this.#put(instance * each + i, this.#shapes[i], matrix);
    }
  }

  #placeBatch(batch: Batch): void {
    const instances = batch.material.visible ? batch._instanceInfo : [];
    this.#dropSlotsFrom(instances.length);
    instances.forEach(({ active }, i) => {
      if (!active || !batch.getVisibleAt(i)) return this.#put(i, undefined, matrix);
      const shape = (this.#shapes[batch.getGeometryIdAt(i)] ??= this.#shapeInBatch(batch, i));
      this.#put(i, shape, batch.getMatrixAt(i, matrix).premultiply(batch.matrixWorld));
    });
  }

  #shapeInBatch(batch: Batch, instance: number): Shape | undefined {
    const range = batch.getGeometryRangeAt(batch.getGeometryIdAt(instance));
    const count = 3 * Math.floor((range?.count ?? 0) / 3);
    if (!range || count === 0) return undefined;
    return this.#store.acquire(batch, batch.material, [{ start: range.start, count }]);
  }

  /** A matrix that gnomon refuses, as one of zeros, draws nothing in three.js either. */
  #put(index: number, shape: Shape | undefined, { elements }: Matrix4): void {
    let slot = this.#slots[index];
    if (!shape) return slot && this.#hide(slot);
    slot ??= this.#slots[index] = this.#makeSlot(shape);
    if (slot.shape !== shape) this.#library.setCasterMesh(slot.handle, shape.handle);
    slot.shape = shape;
    if (slot.isPlaced && areEqual(elements, slot.matrix)) return;
    if (!this.#library.moveCaster(slot.handle, elements)) return this.#hide(slot);
    if (!slot.isPlaced) this.#library.showCaster(slot.handle, true, this.#ignoredLights);
    slot.isPlaced = true;
    for (let i = 0; i < 16; i++) slot.matrix[i] = elements[i];
  }

  #makeSlot(shape: Shape): Slot {
    return { shape, handle: this.#library.createCaster(shape.handle), matrix: [], isPlaced: false };
  }

  #hide(slot: Slot): void {
    this.#library.showCaster(slot.handle, false, this.#ignoredLights);
    slot.isPlaced = false;
  }

  #dropSlotsFrom(first: number): void {
    for (const slot of this.#slots.splice(first))
      if (slot) this.#library.destroyCaster(slot.handle);
  }
}
