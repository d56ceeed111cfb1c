// Gives materials gnomon's shaders. A material has the hooks only while it is drawn, so its owner can
// set, read and copy its own at any time, and other renderers never see them.
import type { Material, ShaderMaterial, WebGLRenderer } from "three";
import { readsMapsItself, rewrite, takesShadows } from "./shaders.js";

export interface Variant {
  /** `none` is for a lit material on objects that receive no shadows. */
  route: "mask" | "lookup" | "none";
  /** It also reads three.js's maps, which hold the casters that gnomon has left to them. */
  withOwnMaps: boolean;
}

type Hooks = Pick<Material, "onBeforeCompile" | "customProgramCacheKey">;

function hasAccessor(object: object | null, name: string): boolean {
  if (!object) return false;
  const found = Object.getOwnPropertyDescriptor(object, name);
  return found ? !found.writable : hasAccessor(Object.getPrototypeOf(object) as object, name);
}

function swapHooks(material: Material, hooks: Hooks): Hooks {
  const { onBeforeCompile, customProgramCacheKey } = material;
  material.onBeforeCompile = hooks.onBeforeCompile;
  material.customProgramCacheKey = hooks.customProgramCacheKey;
  return { onBeforeCompile, customProgramCacheKey };
}

export class Materials {
  readonly #lookupSource: string;
  /** The variant that each was last drawn as. */
  readonly #keys = new WeakMap<Material, string>();
  /** Whether each cannot be rewritten, while it has this source. */
  readonly #verdicts = new WeakMap<Material, { source: unknown; needsOwn: boolean }>();

  constructor(lookupSource: string) {
    this.#lookupSource = lookupSource;
  }

  /** True if it can have only three.js's shadows. */
  needsOwn(material: Material): boolean {
    const { fragmentShader } = material as Partial<ShaderMaterial>;
    const source = fragmentShader ?? material.onBeforeCompile;
    let verdict = this.#verdicts.get(material);
    if (verdict?.source !== source) {
      const needsOwn =
        "isNodeMaterial" in material ||
        hasAccessor(material, "onBeforeCompile") ||
        hasAccessor(material, "customProgramCacheKey") ||
        readsMapsItself(fragmentShader ?? "");
      this.#verdicts.set(material, (verdict = { source, needsOwn }));
    }
    return verdict.needsOwn;
  }

  /** Returns what takes the hooks off again. With no variant, the material is as three.js has it. */
  hook(material: Material, variant: Variant | undefined): (() => void) | undefined {
    const key = variant ? `gnomon ${variant.route} ${variant.withOwnMaps}` : "";
    if (key !== (this.#keys.get(material) ?? "")) {
      this.#keys.set(material, key);
      material.needsUpdate = true;
    }
    if (!variant) return undefined;

    const asOwned = <T>(work: () => T): T => {
      const ours = swapHooks(material, theirs);
      try {
        return work();
      } finally {
        swapHooks(material, ours);
      }
    };
    const theirs = swapHooks(material, {
      customProgramCacheKey: () => asOwned(() => material.customProgramCacheKey()) + key,
      onBeforeCompile: (parameters, renderer: WebGLRenderer) =>
        asOwned(() => {
          material.onBeforeCompile(parameters, renderer);
          this.#compile(material, variant, parameters);
        }),
    });
    return () => swapHooks(material, theirs);
  }

  #compile(material: Material, variant: Variant, parameters: Parameters<typeof rewrite>[0]): void {
    const { route, withOwnMaps } = variant;
    const verdict = this.#verdicts.get(material);
    // Only now is it known what an onBeforeCompile has left of three.js's lighting.
    if (verdict && readsMapsItself(parameters.fragmentShader)) verdict.needsOwn = true;
    parameters.shadowMapEnabled &&= withOwnMaps;
    if (route !== "none" && takesShadows(parameters.fragmentShader))
      rewrite(parameters, this.#lookupSource, route === "mask" ? "gn_mask_shadow" : "gn_shadow");
  }
}
