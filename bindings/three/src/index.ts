// gnomon's shadows for three.js. This file is the whole public interface.
import type { Light, WebGLRenderer } from "three";
import { Hooks } from "./hooks.js";
import { Library } from "./library.js";
import { type LightOptions, checkOptions } from "./options.js";
import { Warnings } from "./warnings.js";

export type { LightOptions };

export interface Shadows {
  /** While it is false, three.js draws its own shadows. */
  enabled: boolean;
  /** The textures and buffers that gnomon holds now, without its depth pre-pass's. */
  readonly gpuBytes: number;
  /** Gives a light a size, for soft shadows, or a technique. It replaces the light's earlier options. */
  setLight(light: Light, options: LightOptions): void;
  /**
   * Frees all that gnomon holds and goes back to three.js's shadows, once every result of `addShadows`
   * for this renderer is disposed. Disposing of the renderer does so too.
   */
  dispose(): void;
}

/** All calls for one renderer share its hooks, as when React runs an effect twice. */
const added = new WeakMap<WebGLRenderer, { hooks: Promise<Hooks | undefined>; users: number }>();

async function attach(renderer: WebGLRenderer): Promise<Hooks | undefined> {
  const giveUp = (reason: string) => void new Warnings().fallBack(reason);
  if (!("isWebGLRenderer" in renderer)) return giveUp("gnomon works only with a WebGLRenderer");
  const library = await Library.load().catch((error: unknown) =>
    giveUp(`gnomon's WebAssembly did not start: ${String(error)}`),
  );
  return library && new Hooks(renderer, library, () => added.delete(renderer));
}

/**
 * Gives gnomon's shadows to all that the renderer draws, and turns its `shadowMap` on. As ever, lights
 * and objects need `castShadow` and `receiveShadow`.
 */
export async function addShadows(renderer: WebGLRenderer): Promise<Shadows> {
  if (!renderer?.shadowMap) throw new TypeError("gnomon-three: addShadows takes a WebGLRenderer");
  renderer.shadowMap.enabled = true;
  const shared = added.get(renderer) ?? { hooks: attach(renderer), users: 0 };
  added.set(renderer, shared);
  shared.users++;
  let hooks = await shared.hooks;
  return {
    get enabled() {
      return hooks?.isEnabled ?? false;
    },
    set enabled(value) {
      if (hooks) hooks.isEnabled = value;
    },
    get gpuBytes() {
      return hooks?.gpuBytes ?? 0;
    },
    setLight(light, options) {
      checkOptions(light, options);
      hooks?.options.set(light, { ...options });
    },
    dispose() {
      if (hooks && --shared.users === 0) hooks.dispose();
      hooks = undefined;
    },
  };
}
