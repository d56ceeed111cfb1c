import type { Material, Object3D } from "three";

/** Each reason is given once, with the first thing that it applied to. */
export class Warnings {
  readonly #given = new Set<string>();

  say(reason: string, message = reason): void {
    // The library's sentences have numbers in them that may change in every frame.
    const kind = reason.replace(/[\d.]+/g, "");
    if (!this.#given.has(kind)) console.warn(`gnomon-three: ${message}`);
    this.#given.add(kind);
  }

  /** `reason` is a sentence. With no `thing`, it applies to the whole render. */
  fallBack(reason: string, thing?: Object3D | Material): void {
    const name = thing?.name ? `${thing.type} "${thing.name}"` : `an unnamed ${thing?.type}`;
    const what = thing ? `${name}, and any like it` : "the whole scene";
    this.say(reason, `${reason.replace(/\.$/, "")}. three.js's own shadows are used for ${what}.`);
  }
}
