// What ../dev builds from ../wasm, under the names that ../scripts/build.js gives it.

declare module "built/exports.wasm.gz" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "built/exports.js" {
  /** Emscripten's tables from GL's numbers to WebGL's objects. */
  interface Tables {
    textures: (WebGLTexture | null)[];
    programs: (WebGLProgram | null)[];
    getNewId(table: unknown[]): number;
    registerContext(gl: WebGL2RenderingContext, attributes: { majorVersion: 2 }): number;
    makeContextCurrent(handle: number): void;
  }

  type Pointer = number;

  /** exports.c explains each. One that fails returns 0. */
  export interface Exports {
    GL: Tables;
    HEAPU8: Uint8Array;
    HEAPF64: Float64Array;
    UTF8ToString(text: Pointer): string;
    _malloc(bytes: number): Pointer;
    _free(block: Pointer): void;

    _error_text(): Pointer;
    _warning_text(): Pointer;
    _lookup_source(): Pointer;
    _lookup_units(): number;
    _context_create(): number;
    _context_destroy(): void;
    _gpu_bytes(): number;
    _mesh_create(
      positions: Pointer,
      normals: Pointer,
      vertexCount: number,
      indices: Pointer,
      indexCount: number,
      uvs: Pointer,
      alpha: Pointer,
      width: number,
      height: number,
      cutoff: number,
      wrapU: number,
      wrapV: number,
      joints: Pointer,
      weights: Pointer,
    ): Pointer;
    _mesh_update(mesh: Pointer, positions: Pointer, normals: Pointer, vertexCount: number): number;
    _mesh_destroy(mesh: Pointer): void;
    _caster_create(mesh: Pointer): Pointer;
    _caster_move(caster: Pointer, worldFromMesh: Pointer): number;
    _caster_pose(caster: Pointer, jointMatrices: Pointer, jointCount: number): number;
    _caster_set_mesh(caster: Pointer, mesh: Pointer): number;
    _caster_show(caster: Pointer, enabled: boolean, ignoredLights: number): void;
    _caster_destroy(caster: Pointer): void;
    _light_create(): Pointer;
    _light_update(
      light: Pointer,
      type: number,
      place: Pointer,
      coneDegrees: number,
      range: number,
      size: number,
      technique: number,
      transparency: number,
      group: number,
    ): number;
    _light_destroy(light: Pointer): void;
    _view_create(hasDepth: boolean, hasLookup: boolean): Pointer;
    _view_destroy(view: Pointer): void;
    _view_render(
      view: Pointer,
      viewFromWorld: Pointer,
      clipFromView: Pointer,
      depthTexture: number,
      width: number,
      height: number,
      isReversed: boolean,
    ): number;
    _view_bind_lookup(
      view: Pointer,
      program: number,
      lights: Pointer,
      count: number,
      textureUnit: number,
    ): number;
  }

  export default function instantiate(options: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ): unknown;
  }): Promise<Exports>;
}
