// gnomon's view for each camera.
import type { Camera, WebGLRenderTarget } from "three";
import { makeDepthTarget } from "./depth.js";
import type { Library, ViewHandle } from "./library.js";

// Each view holds maps and masks, so further cameras share. To a view, another camera is only a cut.
const MOST_VIEWS = 3;
const MOST_IDLE_RENDERS = 256;

export class View {
  readonly depth: WebGLRenderTarget = makeDepthTarget();
  camera: Camera | undefined;
  pixels = 0;
  usedAt = 0;
  /** Its shadows are being read, by a render that another may be nested in. */
  isBusy = false;
  #hasLookup = false;
  #handle: ViewHandle | undefined;
  readonly #library: Library;

  constructor(library: Library) {
    this.#library = library;
  }

  /** It keeps the lookup once it has it, since receivers come and go as the camera turns. */
  open(hasDepth: boolean, needsLookup: boolean): ViewHandle {
    if (needsLookup && !this.#hasLookup) this.#close();
    this.#hasLookup ||= needsLookup;
    return (this.#handle ??= this.#library.createView(hasDepth, this.#hasLookup));
  }

  destroy(): void {
    this.#close();
    this.depth.dispose();
  }

  #close(): void {
    if (this.#handle) this.#library.destroyView(this.#handle);
    this.#handle = undefined;
  }
}

export class Views {
  readonly #library: Library;
  /** The one that was used longest ago is first. */
  readonly #views = new Set<View>();
  readonly #cameras = new WeakSet<Camera>();
  #renders = 0;

  constructor(library: Library) {
    this.#library = library;
  }

  take(camera: Camera, pixels: number): View {
    const free = [...this.#views].filter((view) => !view.isBusy);
    const view =
      free.find((view) => view.camera === camera) ??
      this.#findSpare(free, camera, pixels) ??
      new View(this.#library);
    this.#cameras.add(camera);
    view.camera = camera;
    view.pixels = pixels;
    view.usedAt = ++this.#renders;
    this.#views.delete(view);
    this.#views.add(view);
    for (const other of free)
      if (this.#renders - other.usedAt > MOST_IDLE_RENDERS) this.#remove(other);
    return view;
  }

  destroy(): void {
    for (const view of this.#views) this.#remove(view);
  }

  /** A new camera may have replaced another, so it has a view to itself only if both come back. */
  #findSpare(free: View[], camera: Camera, pixels: number): View | undefined {
    const isFull = this.#views.size >= MOST_VIEWS;
    if (!isFull && this.#cameras.has(camera)) return undefined;
    return free.filter((view) => view.pixels === pixels).at(-1) ?? (isFull ? free[0] : undefined);
  }

  #remove(view: View): void {
    view.destroy();
    this.#views.delete(view);
  }
}
