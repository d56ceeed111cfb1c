import type { Light } from "three";

export interface LightOptions {
  /** For a directional light: the full angle of its disc, in degrees. The real sun's is 0.53. */
  angle?: number;
  /** For a spot or a point light: the lamp's radius, in world units. */
  radius?: number;
  /** `exact` traces rays, and `map` draws shadow maps. By default gnomon chooses. */
  technique?: "auto" | "exact" | "map";
}

function checkSize(name: string, value: unknown, most: number): void {
  if (typeof value !== "number" || !Number.isFinite(value) || value < 0 || value > most)
    throw new RangeError(
      `gnomon-three: ${name} is ${String(value)}, and must be a number from 0` +
        (Number.isFinite(most) ? ` to ${most}` : ""),
    );
}

export function checkOptions(light: Light, options: LightOptions): void {
  if (!light?.isLight) throw new TypeError("gnomon-three: setLight takes a light, and its options");
  const isLamp = "isSpotLight" in light || "isPointLight" in light;
  const size = isLamp ? "radius" : "angle";
  for (const name of Object.keys(options))
    if (name !== size && name !== "technique")
      throw new TypeError(`gnomon-three: a ${light.type} takes ${size} and technique, not ${name}`);
  checkSize(size, options[size] ?? 0, isLamp ? Infinity : 90);
  if (!["auto", "exact", "map"].includes(options.technique ?? "auto"))
    throw new RangeError(
      `gnomon-three: technique is "${options.technique}", and must be "auto", "exact" or "map"`,
    );
}
