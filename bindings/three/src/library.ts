// The C library in one WebGL context. This file alone knows of pointers and of Emscripten.
import instantiate, { type Exports } from "built/exports.js";
import gzipped from "built/exports.wasm.gz";

/** What gnomon cannot do. Whoever catches it warns, and leaves the job to three.js. */
export class Unsupported extends Error {}

type Handle<Kind> = number & { readonly kind: Kind };
export type MeshHandle = Handle<"mesh">;
export type CasterHandle = Handle<"caster">;
export type LightHandle = Handle<"light">;
export type ViewHandle = Handle<"view">;

// The header's values, which a release never changes.
export const LIGHT_TYPES = { sun: 0, spot: 1, point: 2 };
export const TECHNIQUES = { auto: 0, map: 1, exact: 4 };
export const WRAPS = { repeat: 0, clamp: 1, mirror: 2 };

export interface Vertices {
  positions: Float32Array;
  normals?: Float32Array;
}

export interface Alpha {
  bytes: Uint8Array;
  width: number;
  height: number;
  wrapU: number;
  wrapV: number;
}

export interface Skin {
  joints: Uint16Array;
  weights: Float32Array;
}

export interface MeshDesc extends Vertices {
  indices: Uint32Array;
  cutout?: { alpha: Alpha; uvs: Float32Array; cutoff: number };
  skin?: Skin;
}

export interface LightDesc {
  type: number;
  position: Iterable<number>;
  direction: Iterable<number>;
  coneDegrees: number;
  range: number;
  size: number;
  technique: number;
  transparency: number;
  group: number;
}

export interface FrameDesc {
  viewFromWorld: number[];
  clipFromView: number[];
  depth: WebGLTexture | null;
  width: number;
  height: number;
  isReversed: boolean;
}

export class Library {
  readonly lookupSource: string;
  readonly lookupUnits: number;
  readonly #c: Exports;
  readonly #matrix: number;
  readonly #names = new WeakMap<object, number>();
  readonly #copies: number[] = [];

  static async load(): Promise<Library> {
    const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
    const module = await WebAssembly.compile(await new Response(stream).arrayBuffer());
    // Emscripten would print a failure itself, and never hears of one from here.
    const c = await new Promise<Exports>((resolve, reject) => {
      void instantiate({
        instantiateWasm: (imports, done) =>
          WebAssembly.instantiate(module, imports).then(done, reject),
      }).then(resolve);
    });
    return new Library(c);
  }

  private constructor(c: Exports) {
    this.#c = c;
    this.#matrix = c._malloc(16 * Float64Array.BYTES_PER_ELEMENT);
    this.lookupSource = c.UTF8ToString(c._lookup_source());
    this.lookupUnits = c._lookup_units();
  }

  open(gl: WebGL2RenderingContext): void {
    this.#c.GL.makeContextCurrent(this.#c.GL.registerContext(gl, { majorVersion: 2 }));
    this.#check(this.#c._context_create());
  }

  close(): void {
    this.#c._context_destroy();
  }

  get gpuBytes(): number {
    return this.#c._gpu_bytes();
  }

  /** The library's latest warning, once. */
  takeWarning(): string {
    const pointer = this.#c._warning_text();
    const text = this.#c.UTF8ToString(pointer);
    this.#c.HEAPU8[pointer] = 0;
    return text;
  }

  createMesh({ positions, normals, indices, cutout, skin }: MeshDesc): MeshHandle {
    return this.#check(
      this.#c._mesh_create(
        this.#copy(positions),
        this.#copy(normals),
        positions.length / 3,
        this.#copy(indices),
        indices.length,
        this.#copy(cutout?.uvs),
        this.#copy(cutout?.alpha.bytes),
        cutout?.alpha.width ?? 0,
        cutout?.alpha.height ?? 0,
        cutout?.cutoff ?? 0,
        cutout?.alpha.wrapU ?? 0,
        cutout?.alpha.wrapV ?? 0,
        this.#copy(skin?.joints),
        this.#copy(skin?.weights),
      ),
    ) as MeshHandle;
  }

  updateMesh(mesh: MeshHandle, { positions, normals }: Vertices): void {
    const count = positions.length / 3;
    this.#check(this.#c._mesh_update(mesh, this.#copy(positions), this.#copy(normals), count));
  }

  destroyMesh(mesh: MeshHandle): void {
    this.#c._mesh_destroy(mesh);
  }

  /** It casts nothing until it is shown. */
  createCaster(mesh: MeshHandle): CasterHandle {
    return this.#check(this.#c._caster_create(mesh)) as CasterHandle;
  }

  /** False if the matrix is not finite and affine. */
  moveCaster(caster: CasterHandle, worldFromMesh: number[]): boolean {
    return this.#c._caster_move(caster, this.#pass(worldFromMesh)) !== 0;
  }

  poseCaster(caster: CasterHandle, joints: Float32Array): void {
    this.#check(this.#c._caster_pose(caster, this.#copy(joints), joints.length / 16));
  }

  setCasterMesh(caster: CasterHandle, mesh: MeshHandle): void {
    this.#check(this.#c._caster_set_mesh(caster, mesh));
  }

  showCaster(caster: CasterHandle, isShown: boolean, ignoredLights: number): void {
    this.#c._caster_show(caster, isShown, ignoredLights);
  }

  destroyCaster(caster: CasterHandle): void {
    this.#c._caster_destroy(caster);
  }

  createLight(): LightHandle {
    return this.#check(this.#c._light_create()) as LightHandle;
  }

  updateLight(light: LightHandle, desc: LightDesc): void {
    this.#check(
      this.#c._light_update(
        light,
        desc.type,
        this.#pass([...desc.position, ...desc.direction]),
        desc.coneDegrees,
        desc.range,
        desc.size,
        desc.technique,
        desc.transparency,
        desc.group,
      ),
    );
  }

  destroyLight(light: LightHandle): void {
    this.#c._light_destroy(light);
  }

  createView(hasDepth: boolean, hasLookup: boolean): ViewHandle {
    return this.#check(this.#c._view_create(hasDepth, hasLookup)) as ViewHandle;
  }

  destroyView(view: ViewHandle): void {
    this.#c._view_destroy(view);
  }

  render(view: ViewHandle, frame: FrameDesc): void {
    this.#check(
      this.#c._view_render(
        view,
        this.#pass(frame.viewFromWorld),
        this.#copy(new Float32Array(frame.clipFromView)),
        frame.depth ? this.#name(this.#c.GL.textures, frame.depth) : 0,
        frame.width,
        frame.height,
        frame.isReversed,
      ),
    );
  }

  bindLookup(view: ViewHandle, program: WebGLProgram, lights: LightHandle[], unit: number): void {
    // Emscripten gives these to the programs that it links.
    if (!this.#names.has(program))
      Object.assign(program, {
        uniformIdCounter: 1,
        uniformLocsById: 0,
        uniformSizeAndIdsByName: {},
      });
    const name = this.#name(this.#c.GL.programs, program);
    const list = this.#copy(new Uint32Array(lights));
    this.#check(this.#c._view_bind_lookup(view, name, list, lights.length, unit));
  }

  /** The number by which C knows an object that three.js made. */
  #name(table: (object | null)[], object: object): number {
    let name = this.#names.get(object);
    if (name === undefined) {
      name = this.#c.GL.getNewId(table);
      table[name] = Object.assign(object, { name });
      this.#names.set(object, name);
    }
    return name;
  }

  /** Up to 16 doubles, for one argument of one call. */
  #pass(numbers: number[]): number {
    this.#c.HEAPF64.set(numbers, this.#matrix / Float64Array.BYTES_PER_ELEMENT);
    return this.#matrix;
  }

  /** The copy lasts until the call's result is checked. */
  #copy(array: ArrayBufferView | undefined): number {
    if (!array) return 0;
    const block = this.#c._malloc(array.byteLength);
    if (!block) this.#fail("The scene does not fit in WebAssembly's memory");
    this.#c.HEAPU8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), block);
    this.#copies.push(block);
    return block;
  }

  #freeCopies(): void {
    for (const block of this.#copies.splice(0)) this.#c._free(block);
  }

  #check(result: number): number {
    if (!result) this.#fail(this.#c.UTF8ToString(this.#c._error_text()));
    this.#freeCopies();
    return result;
  }

  #fail(reason: string): never {
    this.#freeCopies();
    throw new Unsupported(reason);
  }
}
