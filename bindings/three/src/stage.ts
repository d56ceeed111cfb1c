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
import { type Drawing, Programs } from "./programs.js";
import type { Receivers } from "./receivers.js";
import { contextOf, keepingTarget, lendingContext } from "./state.js";
import { Views } from "./views.js";
import type { Warnings } from "./warnings.js";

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

  draw(
    lights: Light[],
    scene: Object3D,
    camera: Camera,
    receivers: Receivers,
  ): Drawing & CastFrame {
    const renderer = this.#renderer;
    const library = this.#library;
    if ("isArrayCamera" in camera)
      throw new Unsupported("gnomon cannot draw for WebXR or an ArrayCamera");
    const isReversed = renderer.state.buffers.depth.getReversed();
    if (isReversed && !camera.reversedDepth) reverseDepth(camera);

    const subject = (this.#subject = [scene, ...lights]);
    const { handles, groups } = this.#lights.follow(inShaderOrder(lights), camera);
    const cast = this.#casters.follow(scene, groups);

    // As after three.js's own shadow maps, the viewport is the target's.
    keepingTarget(renderer, () => undefined);
    const { width, height } = renderer
      .getCurrentViewport(new Vector4())
      .max(new Vector4(0, 0, 1, 1));
    const view = this.#views.take(camera, width * height);
    view.require(receivers.masked.length > 0, [...receivers.routes.values()].includes("lookup"));
    if (view.hasMasks) view.depth.setSize(width, height);
    const depth = view.hasMasks ? this.#depth.draw(receivers.masked, camera, view.depth) : null;

    lendingContext(renderer, () =>
      library.render(view.handle, {
        viewFromWorld: camera.matrixWorldInverse.elements,
        clipFromView: camera.projectionMatrix.elements,
        depth,
        width,
        height,
        isReversed,
      }),
    );
    const warning = library.takeWarning();
    if (warning) this.#warnings.say(warning);
    const masks = view.hasMasks ? handles.map((light) => library.mask(view.handle, light)) : [];
    view.isBusy = true;
    return { view, camera, lights: handles, depth, masks, subject, receivers, ...cast };
  }

  /** The lookup reads lights and maps that all views share, and a nested render may have had others. */
  refresh(drawing: Drawing): Drawing {
    if (areEqual(drawing.subject, this.#subject)) return drawing;
    const [scene, ...lights] = drawing.subject;
    this.finish(drawing);
    return this.draw(lights as Light[], scene, drawing.camera, drawing.receivers);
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
