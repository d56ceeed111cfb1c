// Rewrites a material's shaders to take gnomon's shadows.
import { ShaderChunk, type WebGLProgramParametersWithUniforms } from "three";

type Parameters = WebGLProgramParametersWithUniforms & { numSunLightShadows?: number };

const MAIN = /\bvoid\s+main\s*\(/g;
const CHUNKS = /#include +<(lights_fragment_begin|shadowmask_pars_fragment)>/g;
const LIGHT_INFO = /\bget(Sun|Directional|Spot|Point)LightInfo\s*\([^;{]*directLight\s*\)\s*;/g;
const SHADOW_MASK = /(\bfloat\s+getShadowMask\s*\(\s*\)\s*\{\s*float\s+shadow\s*=)\s*1\.0\s*;/;

// The position comes from gl_Position, so it holds whatever a vertex shader has done. Under
// multisampling only the centroid is sure to be on the triangle, and only the other has derivatives.
const VERTEX = `
uniform mat4 gnomon_eye_from_clip;
out vec3 gnomon_position;
centroid out vec3 gnomon_centroid;
void main() {
  gnomon_main();
  gnomon_position = gnomon_centroid = (gnomon_eye_from_clip * gl_Position).xyz;
}`;

const FRAGMENT = `
uniform vec4 gnomon_eye;
uniform int gnomon_light_count;  // Not a constant, so that the shadow test is compiled once.
in vec3 gnomon_position;
centroid in vec3 gnomon_centroid;
void main() {
  vec3 normal = cross(normalize(dFdx(gnomon_position)), normalize(dFdy(gnomon_position)));
  if (dot(normal, gnomon_eye.xyz - gnomon_centroid * gnomon_eye.w) < 0.0) normal = -normal;
  if (any(isnan(normal))) normal = vec3(0.0);
  for (int i = 0; i < gnomon_light_count; i++)
    gnomon_lit[i] = receiveShadow ? GNOMON_SHADOW(i, gnomon_centroid, normal) : 1.0;
  gnomon_main();
}`;

/** The first of each kind among the lights that have shadows, and how many there are. */
function countLights(parameters: Parameters) {
  let total = 0;
  const next = (count: number) => ({ first: (total += count) - count, count });
  const kinds = {
    Sun: next(parameters.numSunLightShadows ?? 0),
    Directional: next(parameters.numDirLightShadows),
    Spot: next(parameters.numSpotLightShadows),
    Point: next(parameters.numPointLightShadows),
  };
  return { kinds, total };
}

type Kinds = ReturnType<typeof countLights>["kinds"];

/** For getShadowMask. What lies beyond a lamp's reach is unlit, but is in no shadow. */
function productOfShadows({ Spot, Point }: Kinds): string {
  const each = (count: number, line: (i: number) => string) =>
    Array.from({ length: count }, (_, i) => line(i)).join("\n");
  const isNear = (lamp: string) =>
    `(${lamp}.distance == 0.0 || distance(${lamp}.position, here) < ${lamp}.distance)`;
  const isInCone = (lamp: string) =>
    `dot(normalize(${lamp}.position - here), ${lamp}.direction) > ${lamp}.coneCos`;
  const reachesSpot = (lamp: string) => `${isNear(lamp)} && ${isInCone(lamp)}`;
  return `
float gnomon_product() {
  vec3 here = mat3(viewMatrix) * gnomon_centroid;
  float lit = 1.0;
  ${each(Spot.first, (i) => `lit *= gnomon_lit[${i}];`)}
  ${each(Spot.count, (i) => `if (${reachesSpot(`spotLights[${i}]`)}) lit *= gnomon_lit[${Spot.first + i}];`)}
  ${each(Point.count, (i) => `if (${isNear(`pointLights[${i}]`)}) lit *= gnomon_lit[${Point.first + i}];`)}
  return lit;
}`;
}

function shadeLight(call: string, { first, count }: Kinds["Sun"]): string {
  return `${call}
#if UNROLLED_LOOP_INDEX < ${count}
directLight.color *= gnomon_lit[${first} + UNROLLED_LOOP_INDEX];
#endif
`;
}

function expand(fragment: string): string {
  return fragment.replace(CHUNKS, (_, name: keyof typeof ShaderChunk) => ShaderChunk[name]);
}

/** True if it reads three.js's shadow maps, and not by way of the code that `rewrite` knows. */
export function readsMapsItself(fragment: string): boolean {
  return !takesShadows(fragment) && /ShadowMap\s*\[/.test(fragment);
}

export function takesShadows(fragment: string): boolean {
  const source = expand(fragment);
  return source.search(LIGHT_INFO) >= 0 || SHADOW_MASK.test(source);
}

/** `shadow` is the function of `lookupSource` to call. */
export function rewrite(parameters: Parameters, lookupSource: string, shadow: string): void {
  const { kinds, total } = countLights(parameters);
  if (total === 0) return;
  const source = expand(parameters.fragmentShader);
  parameters.vertexShader = parameters.vertexShader.replace(MAIN, "void gnomon_main(") + VERTEX;
  parameters.fragmentShader = [
    "#define GN_WITHOUT_GLASS",
    `#define GNOMON_SHADOW ${shadow}`,
    lookupSource,
    `float gnomon_lit[${total}];`,
    "float gnomon_product();",
    source
      .replace(LIGHT_INFO, (call, kind: keyof Kinds) => shadeLight(call, kinds[kind]))
      .replace(SHADOW_MASK, "$1 gnomon_product();")
      .replace(MAIN, "void gnomon_main("),
    FRAGMENT,
    SHADOW_MASK.test(source) ? productOfShadows(kinds) : "",
  ].join("\n");
}
