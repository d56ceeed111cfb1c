// Gives three.js's programs what the rewritten shaders read. It uses texture units above three.js's
// own, and sets its uniforms itself, so no material's uniforms change.
import { type Camera, Matrix4, Vector4, type WebGLRenderer } from "three";
import type { Library, LightHandle, ViewHandle } from "./library.js";
import { contextOf } from "./state.js";

/** One render's shadows. */
export interface Source {
  view: ViewHandle;
  camera: Camera;
  lights: LightHandle[];
}

interface Program {
  eyeFromClip: WebGLUniformLocation | null;
  eye: WebGLUniformLocation | null;
  lightCount: WebGLUniformLocation | null;
  /** The value of `#changes` that its uniforms are for. */
  setAt?: number;
}

export class Programs {
  readonly #renderer: WebGLRenderer;
  readonly #library: Library;
  readonly #programs = new WeakMap<WebGLProgram, Program>();
  readonly #firstUnit: number;
  readonly #eyeFromClip = new Matrix4();
  readonly #eye = new Vector4();
  #source: Source | undefined;
  #changes = 0;

  constructor(renderer: WebGLRenderer, library: Library) {
    const gl = contextOf(renderer);
    const units = gl.getParameter(gl.MAX_COMBINED_TEXTURE_IMAGE_UNITS) as number;
    this.#renderer = renderer;
    this.#library = library;
    this.#firstUnit = units - 1 - library.lookupUnits; // three.js uploads by way of the last.
  }

  /** Another render may have replaced the textures that are bound. */
  forget(): void {
    this.#source = undefined;
  }

  /** Call it just before three.js makes the program current. */
  prepare(program: WebGLProgram, source: Source): void {
    if (source !== this.#source) this.#turnTo(source);
    const known = this.#programs.get(program) ?? this.#inspect(program);
    if (!known.lightCount || known.setAt === this.#changes) return;
    known.setAt = this.#changes;

    const gl = contextOf(this.#renderer);
    this.#renderer.state.activeTexture(gl.TEXTURE0);
    this.#library.bindLookup(source.view, program, source.lights, this.#firstUnit);
    gl.activeTexture(gl.TEXTURE0);
    gl.uniformMatrix4fv(known.eyeFromClip, false, this.#eyeFromClip.elements);
    gl.uniform4fv(known.eye, this.#eye.toArray());
    gl.uniform1i(known.lightCount, source.lights.length);
  }

  #turnTo(source: Source): void {
    const { matrixWorldInverse, projectionMatrix } = source.camera;
    const eyeFromView = matrixWorldInverse.clone().setPosition(0, 0, 0).invert();
    const isParallel = projectionMatrix.elements[11] === 0;
    this.#eyeFromClip.copy(projectionMatrix).invert().premultiply(eyeFromView);
    this.#eye.set(0, 0, Number(isParallel), Number(!isParallel)).applyMatrix4(eyeFromView);
    this.#source = source;
    this.#changes++;
  }

  #inspect(program: WebGLProgram): Program {
    const gl = contextOf(this.#renderer);
    const isLinked = gl.getProgramParameter(program, gl.LINK_STATUS) as boolean;
    const find = (name: string) => (isLinked ? gl.getUniformLocation(program, name) : null);
    const known = {
      eyeFromClip: find("gnomon_eye_from_clip"),
      eye: find("gnomon_eye"),
      lightCount: find("gnomon_light_count"),
    };
    this.#programs.set(program, known);
    return known;
  }
}
