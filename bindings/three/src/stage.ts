// All that lives and dies with one WebGL context, and one render's shadows from top to bottom.
import {
  type Camera,
  type Light,
  type Object3D,
  type PerspectiveCamera,
  Vector4,
  type WebGLRenderer,
} from "three";
import { type CastFrame, Casters } from "./casters.js";
import { DepthPass } from "./depth.js";
import { areEqual } from "./equal.js";
import { type Library, Unsupported } from "./library.js";
import { Lights, inShaderOrder } from "./lights.js";
import type { LightOptions } from "./options.js";
import { Programs, type Source } from "./programs.js";
import type { Receivers } from "./receivers.js";
import { contextOf, keepingTarget, lendingContext } from "./state.js";
import { type View, Views } from "./views.js";
import type { Warnings } from "./warnings.js";

/** One render's shadows, and what they were drawn from. */
export interface Drawing extends CastFrame {
  source: Source;
  view: View;
  /** The scene, and then its lights. */
  subject: Object3D[];
  receivers: Receivers;
}

/** After three.js's own shadow maps too, the viewport is set again from the target. */
function sizeOfViewport(renderer: WebGLRenderer): { width: number; height: number } {
  keepingTarget(renderer, () => undefined);
  const { width, height } = renderer.getCurrentViewport(new Vector4());
  return { width: Math.max(width, 1), height: Math.max(height, 1) };
}

/** three.js does this at a camera's first draw, which is too late for the shadows. */
function reverseDepth(camera: Camera): void {
  Object.assign(camera, { _reversedDepth: true });
  (camera as PerspectiveCamera).updateProjectionMatrix();
}

export class Stage {
  readonly programs: Programs;
  readonly #renderer: WebGLRenderer;
  readonly #library: Library;
  readonly #warnings: Warnings;
  readonly #lights: Lights;
  readonly #casters: Casters;
  readonly #views: Views;
  readonly #depth: DepthPass;
  /** The scene and the lights that gnomon has now. */
  #subject: Object3D[] = [];

  constructor(
    renderer: WebGLRenderer,
    library: Library,
    warnings: Warnings,
    options: WeakMap<Light, LightOptions>,
  ) {
    lendingContext(renderer, () => library.open(contextOf(renderer)));
    this.#renderer = renderer;
    this.#library = library;
    this.#warnings = warnings;
    this.#lights = new Lights(library, options);
    this.#casters = new Casters(renderer, library, warnings);
    this.#views = new Views(library);
    this.#depth = new DepthPass(renderer);
    this.programs = new Programs(renderer, library);
  }

  draw(lights: Light[], scene: Object3D, camera: Camera, receivers: Receivers): Drawing {
    const renderer = this.#renderer;
    if ("isArrayCamera" in camera)
      throw new Unsupported("gnomon cannot draw for WebXR or an ArrayCamera");
    const isReversed = renderer.state.buffers.depth.getReversed();
    if (isReversed && !camera.reversedDepth) reverseDepth(camera);

    const subject = (this.#subject = [scene, ...lights]);
    const { handles, groups } = this.#lights.follow(inShaderOrder(lights), camera);
    const cast = this.#casters.follow(scene, groups);

    const { width, height } = sizeOfViewport(renderer);
    const view = this.#views.take(camera, width * height);
    // A logarithmic buffer goes with a near plane that leaves a plain one no precision.
    const hasDepth = !renderer.capabilities.logarithmicDepthBuffer;
    if (hasDepth) view.depth.setSize(width, height);
    const depth = hasDepth ? this.#depth.draw(receivers, camera, view.depth) : null;

    const viewFromWorld = camera.matrixWorldInverse.elements;
    const clipFromView = camera.projectionMatrix.elements;
    const frame = { viewFromWorld, clipFromView, depth, width, height, isReversed };
    const handle = lendingContext(renderer, () => {
      const opened = view.open(hasDepth, receivers.lookup.length > 0);
      this.#library.render(opened, frame);
      return opened;
    });
    const warning = this.#library.takeWarning();
    if (warning) this.#warnings.say(warning);
    view.isBusy = true;
    return { source: { view: handle, camera, lights: handles }, view, subject, receivers, ...cast };
  }

  /** All views share lights and maps, and a nested render may have had others. */
  refresh(drawing: Drawing): Drawing {
    if (areEqual(drawing.subject, this.#subject)) return drawing;
    const [scene, ...lights] = drawing.subject;
    this.finish(drawing);
    return this.draw(lights as Light[], scene, drawing.source.camera, drawing.receivers);
  }

  finish({ view }: Drawing): void {
    view.isBusy = false;
    this.programs.forget();
  }

  destroy(): void {
    this.#views.destroy();
    this.#casters.destroy();
    this.#lights.destroy();
    this.#depth.destroy();
    this.#library.close();
  }
}
