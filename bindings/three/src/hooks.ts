// Where gnomon joins a render. three.js has no plug-ins, so this wraps a few of a renderer's methods.
// It calls shadowMap.render once its matrices, lights and list of draws are ready, and gnomon's
// shadows are drawn there.
import type {
  Camera,
  Light,
  Material,
  Object3D,
  WebGLRenderList,
  WebGLRenderer,
  WebGLShadowMap,
} from "three";
import { type Library, Unsupported } from "./library.js";
import { inShaderOrder } from "./lights.js";
import { Materials, type Variant } from "./materials.js";
import type { LightOptions } from "./options.js";
import type { Source } from "./programs.js";
import { type Drawn, type Route, findReceivers, itemsOfRender, itemsOfScene } from "./receivers.js";
import { type Drawing, Stage } from "./stage.js";
import { contextOf, lendingContext } from "./state.js";
import { Warnings } from "./warnings.js";

/** One call of `render`. A mirror's is nested in another. With no routes, it is three.js's alone. */
interface Frame {
  list?: WebGLRenderList;
  routes?: Map<Material, Route>;
  withOwnMaps?: boolean;
  drawing?: Drawing;
}

function variantIn(
  { routes, withOwnMaps = false }: Frame,
  material: Material,
): Variant | undefined {
  const route = routes?.get(material);
  if (!route || route === "own") return undefined;
  return { route, withOwnMaps: withOwnMaps && route !== "none" };
}

/** Keeps objects out of three.js's maps. In a VSM, those that receive cast too. */
function withoutCasting(objects: Object3D[], work: () => void): void {
  const received = objects.map((object) => object.receiveShadow);
  for (const object of objects) object.castShadow = object.receiveShadow = false;
  try {
    work();
  } finally {
    objects.forEach((object, i) =>
      Object.assign(object, { castShadow: true, receiveShadow: received[i] }),
    );
  }
}

function hasShadowLight(scene: Object3D): boolean {
  let found = false;
  scene.traverseVisible((object) => (found ||= "isLight" in object && object.castShadow));
  return found;
}

export class Hooks {
  isEnabled = true;
  readonly options = new WeakMap<Light, LightOptions>();
  readonly #renderer: WebGLRenderer;
  readonly #warnings = new Warnings();
  readonly #materials: Materials;
  readonly #frames: Frame[] = [];
  readonly #lifetime = new AbortController();
  #library: Library | undefined;
  #stage: Stage | undefined;
  /** The shadows that the draw in progress reads. */
  #reading: Source | undefined;

  constructor(renderer: WebGLRenderer, library: Library, onDispose: () => void) {
    this.#renderer = renderer;
    this.#library = library;
    this.#materials = new Materials(library.lookupSource);
    this.#wrapRender();
    this.#wrapDraw();
    this.#wrapCompile();
    this.#wrapDispose();
    if (!contextOf(renderer).isContextLost()) this.#start();
    const { signal } = this.#lifetime;
    signal.addEventListener("abort", onDispose);
    renderer.domElement.addEventListener("webglcontextlost", () => this.#stop(), { signal });
    renderer.domElement.addEventListener("webglcontextrestored", () => this.#start(), { signal });
  }

  get gpuBytes(): number {
    return this.#stage && this.#library ? this.#library.gpuBytes : 0;
  }

  /** The wrappers stay, and pass every call on, since others may have wrapped them in turn. */
  dispose(): void {
    this.#lifetime.abort();
    if (this.#stage) lendingContext(this.#renderer, () => this.#stop());
    this.#library = undefined;
  }

  get #activeStage(): Stage | undefined {
    return this.isEnabled && this.#renderer.shadowMap.enabled ? this.#stage : undefined;
  }

  /** A restored context has new parts of the renderer too. */
  #start(): void {
    if (!this.#library) return;
    try {
      this.#stage = new Stage(this.#renderer, this.#library, this.#warnings, this.options);
    } catch (error) {
      this.#fallBack(error);
    }
    this.#wrapLists();
    this.#wrapShadowMap();
    this.#wrapUseProgram();
  }

  #stop(): void {
    this.#stage?.destroy();
    this.#stage = undefined;
  }

  #fallBack(error: unknown): void {
    if (!(error instanceof Unsupported)) throw error;
    if (!contextOf(this.#renderer).isContextLost()) this.#warnings.fallBack(error.message);
  }

  #wrapRender(): void {
    const render = this.#renderer.render.bind(this.#renderer);
    this.#renderer.render = (scene, camera) => {
      const frame: Frame = {};
      this.#frames.push(frame);
      try {
        render(scene, camera);
      } finally {
        this.#frames.pop();
        if (frame.drawing) this.#stage?.finish(frame.drawing);
      }
    };
  }

  #wrapDispose(): void {
    const dispose = this.#renderer.dispose.bind(this.#renderer);
    this.#renderer.dispose = () => {
      this.dispose();
      dispose();
    };
  }

  #wrapLists(): void {
    const { renderLists } = this.#renderer;
    const get = renderLists.get.bind(renderLists);
    renderLists.get = (scene, depth) => {
      const list = get(scene, depth);
      const frame = this.#frames.at(-1);
      if (frame) frame.list = list;
      return list;
    };
  }

  #wrapShadowMap(): void {
    const { shadowMap } = this.#renderer;
    const drawOwn: WebGLShadowMap["render"] = shadowMap.render.bind(shadowMap);
    shadowMap.render = (lights, scene, camera) => {
      const cast = this.#drawShadows(lights, scene, camera);
      if (cast) withoutCasting(cast, () => drawOwn(lights, scene, camera));
    };
  }

  /** If three.js's maps are needed too, returns the objects to leave out of them. */
  #drawShadows(lights: Light[], scene: Object3D, camera: Camera): Object3D[] | undefined {
    if (contextOf(this.#renderer).isContextLost()) return undefined;
    const [frame, stage] = [this.#frames.at(-1), this.#activeStage];
    if (!frame?.list || !stage || inShaderOrder(lights).length === 0) return [];
    const receivers = this.#findReceivers(itemsOfRender(frame.list, scene));
    let taken: Object3D[] | undefined;
    try {
      if (receivers.mask.length + receivers.lookup.length > 0) {
        const drawing = (frame.drawing = stage.draw(lights, scene, camera, receivers));
        frame.withOwnMaps = drawing.leftAny;
        if (drawing.leftAny) taken = drawing.taken;
      }
    } catch (error) {
      this.#fallBack(error);
      return [];
    }
    frame.routes = receivers.routes;
    return [...receivers.routes.values()].includes("own") ? [] : taken;
  }

  #findReceivers(items: Drawn[]): ReturnType<typeof findReceivers> {
    return findReceivers(this.#renderer, items, (material) => {
      const needsOwn = this.#materials.needsOwn(material);
      if (needsOwn)
        this.#warnings.fallBack("gnomon cannot rewrite this material's lighting", material);
      return needsOwn;
    });
  }

  #wrapDraw(): void {
    const draw = this.#renderer.renderBufferDirect.bind(this.#renderer);
    this.#renderer.renderBufferDirect = (camera, scene, geometry, material, object, group) => {
      const frame = this.#frames.at(-1);
      const variant = frame && variantIn(frame, material);
      if (frame?.drawing && variant) frame.drawing = this.#stage?.refresh(frame.drawing);
      const unhook = this.#materials.hook(material, variant);
      const outer = this.#reading;
      this.#reading = variant && frame.drawing?.source;
      try {
        draw(camera, scene, geometry, material, object, group);
      } finally {
        this.#reading = outer;
        unhook?.();
      }
    };
  }

  /** This is the one call between the linking of a program and its draw. */
  #wrapUseProgram(): void {
    const { state } = this.#renderer;
    const use = state.useProgram.bind(state);
    state.useProgram = (program: WebGLProgram | null) => {
      try {
        if (program && this.#reading) this.#stage?.programs.prepare(program, this.#reading);
      } catch (error) {
        if (!(error instanceof Unsupported)) throw error;
        this.#warnings.say(error.message);
      }
      return use(program as WebGLProgram);
    };
  }

  /** So that `compile` and `compileAsync` make the programs that will be drawn with. */
  #wrapCompile(): void {
    const compile = this.#renderer.compile.bind(this.#renderer);
    this.#renderer.compile = (scene, camera, target) => {
      const isLit =
        this.#activeStage && (hasShadowLight(scene) || (target && hasShadowLight(target)));
      const { routes } = this.#findReceivers(isLit ? itemsOfScene(scene) : []);
      const unhooks = [...routes.keys()].map((material) =>
        this.#materials.hook(material, variantIn({ routes }, material)),
      );
      try {
        return compile(scene, camera, target);
      } finally {
        for (const unhook of unhooks) unhook?.();
      }
    };
  }
}
