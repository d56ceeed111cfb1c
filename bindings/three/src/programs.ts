// Gives three.js's programs what the rewritten shaders read. It uses texture units above three.js's
// own, and sets its uniforms itself, so no material's uniforms change.
import { type Camera, Matrix4, type Object3D, Vector4, type WebGLRenderer } from "three";
import type { Library, LightHandle, Mask } from "./library.js";
import type { Receivers } from "./receivers.js";
import { contextOf, lendingContext } from "./state.js";
import type { View } from "./views.js";

/** One render's shadows. */
export interface Drawing {
  /** The scene, and then its lights. */
  subject: Object3D[];
  receivers: Receivers;
  view: View;
  camera: Camera;
  lights: LightHandle[];
  depth: WebGLTexture | null;
  masks: Mask[];
}

const UNIFORMS = [
  "masks",
  "depth",
  "viewport",
  "channels",
  "eye_from_clip",
  "eye",
  "light_count",
] as const;

interface Program {
  at: Record<(typeof UNIFORMS)[number], WebGLUniformLocation | null>;
  /** The value of `#epoch` that its uniforms are for. */
  epoch: number;
}

export class Programs {
  readonly #renderer: WebGLRenderer;
  readonly #library: Library;
  readonly #programs = new WeakMap<WebGLProgram, Program>();
  readonly #maskUnit: number;
  readonly #viewport = new Vector4();
  readonly #scratch = new Vector4();
  #drawing: Drawing | undefined;
  #epoch = 0;
  #hasBoundLookup = false;

  constructor(renderer: WebGLRenderer, library: Library) {
    const gl = contextOf(renderer);
    this.#renderer = renderer;
    this.#library = library;
    // The masks and their depth; after them is the unit that three.js uploads with.
    this.#maskUnit = (gl.getParameter(gl.MAX_COMBINED_TEXTURE_IMAGE_UNITS) as number) - 3;
  }

  /** Another render may have moved what the lookup reads. */
  forget(): void {
    this.#drawing = undefined;
  }

  /** Call it just before three.js makes the program current. */
  prepare(program: WebGLProgram, drawing: Drawing): void {
    const viewport = this.#renderer.getCurrentViewport(this.#scratch);
    if (drawing !== this.#drawing || !viewport.equals(this.#viewport)) {
      this.#hasBoundLookup &&= drawing === this.#drawing;
      this.#drawing = drawing;
      this.#viewport.copy(viewport);
      this.#epoch++;
    }
    const known = this.#programs.get(program) ?? this.#inspect(program);
    if (known.at.masks) this.#bindMasks(drawing);
    if (known.epoch === this.#epoch) return;
    if (known.at.masks) this.#setMaskUniforms(program, known, drawing);
    if (known.at.light_count) this.#setLookup(program, known, drawing);
    known.epoch = this.#epoch;
  }

  #inspect(program: WebGLProgram): Program {
    const gl = contextOf(this.#renderer);
    const isLinked = gl.getProgramParameter(program, gl.LINK_STATUS) as boolean;
    const find = (name: string) => (isLinked ? gl.getUniformLocation(program, name) : null);
    const at = Object.fromEntries(UNIFORMS.map((name) => [name, find(`gnomon_${name}`)]));
    const known = { at: at as Program["at"], epoch: 0 };
    this.#programs.set(program, known);
    return known;
  }

  #bindMasks({ masks, depth }: Drawing): void {
    const gl = contextOf(this.#renderer);
    const bind = this.#renderer.state.bindTexture as (...call: unknown[]) => void;
    bind(gl.TEXTURE_2D_ARRAY, masks[0].texture, gl.TEXTURE0 + this.#maskUnit);
    bind(gl.TEXTURE_2D, depth, gl.TEXTURE0 + this.#maskUnit + 1);
  }

  /** Makes it current in WebGL alone, since three.js sends its own uniforms only when it does so. */
  #use(program: WebGLProgram): WebGL2RenderingContext {
    const gl = contextOf(this.#renderer);
    gl.useProgram(program);
    return gl;
  }

  #setMaskUniforms(program: WebGLProgram, { at }: Program, { view, masks }: Drawing): void {
    const gl = this.#use(program);
    const { x, y, width, height } = this.#viewport;
    gl.uniform1i(at.masks, this.#maskUnit);
    gl.uniform1i(at.depth, this.#maskUnit + 1);
    gl.uniform4f(at.viewport, x, y, view.depth.width / width, view.depth.height / height);
    gl.uniform2iv(
      at.channels,
      masks.flatMap(({ layer, channel }) => [layer, channel]),
    );
  }

  #setLookup(program: WebGLProgram, { at, epoch }: Program, drawing: Drawing): void {
    const { view, lights, camera } = drawing;
    // A program keeps its samplers' units, and a render's programs share what is bound to them.
    if (epoch === 0 || !this.#hasBoundLookup) {
      const unit = this.#maskUnit - this.#library.lookupUnits;
      lendingContext(this.#renderer, () =>
        this.#library.bindLookup(view.handle, program, lights, unit),
      );
      this.#hasBoundLookup = true;
    }
    const gl = this.#use(program);
    const eyeFromView = camera.matrixWorldInverse.clone().setPosition(0, 0, 0).invert();
    const eyeFromClip = new Matrix4().copy(camera.projectionMatrix).invert();
    const isParallel = camera.projectionMatrix.elements[11] === 0;
    const eye = new Vector4(0, 0, Number(isParallel), Number(!isParallel));
    gl.uniformMatrix4fv(at.eye_from_clip, false, eyeFromClip.premultiply(eyeFromView).elements);
    gl.uniform4fv(at.eye, eye.applyMatrix4(eyeFromView).toArray());
    gl.uniform1i(at.light_count, lights.length);
  }
}
