// Rewrites a material's shaders to take gnomon's shadows.
import { ShaderChunk, type WebGLProgramParametersWithUniforms } from "three";

type Parameters = WebGLProgramParametersWithUniforms & { numSunLightShadows?: number };

const MAIN = /\bvoid\s+main\s*\(/g;
const CHUNKS = /#include +<(lights_fragment_begin|shadowmask_pars_fragment)>/g;
const LIGHT_INFO = /\bget(Sun|Directional|Spot|Point)LightInfo\s*\([^;{]*directLight\s*\)\s*;/g;
const SHADOW_MASK = /(\bfloat\s+getShadowMask\s*\(\s*\)\s*\{\s*float\s+shadow\s*=)\s*1\.0\s*;/;

// The position comes from gl_Position, so it holds whatever a vertex shader has done. Under
// multisampling only the centroid is sure to be on the triangle, and only the other has derivatives.
const LOOKUP_VERTEX = `
uniform mat4 gnomon_eye_from_clip;
out vec3 gnomon_position;
centroid out vec3 gnomon_centroid;
void main() {
  gnomon_main();
  gnomon_position = gnomon_centroid = (gnomon_eye_from_clip * gl_Position).xyz;
}`;

const LOOKUP = `
uniform vec4 gnomon_eye;
uniform int gnomon_light_count;  // Not a constant, so that gn_shadow is compiled once.
in vec3 gnomon_position;
centroid in vec3 gnomon_centroid;
void gnomon_find_shadows() {
  vec3 normal = cross(normalize(dFdx(gnomon_position)), normalize(dFdy(gnomon_position)));
  if (dot(normal, gnomon_eye.xyz - gnomon_centroid * gnomon_eye.w) < 0.0) normal = -normal;
  if (any(isnan(normal))) normal = vec3(0.0);
  for (int i = 0; i < gnomon_light_count; i++) gnomon_lit[i] = gn_shadow(i, gnomon_centroid, normal);
}`;

// Under multisampling a fragment may not cover its pixel's centre, where the mask was found. It then
// reads the neighbour whose depth lies nearest its own plane. gl_FragCoord.z will not do for that,
// since it has a polygon offset in it, and some drivers take it at a sample.
const MASK_VERTEX = `
out vec2 gnomon_zw;
void main() {
  gnomon_main();
#ifdef USE_REVERSED_DEPTH_BUFFER
  gnomon_zw = gl_Position.zw;
#else
  gnomon_zw = vec2(0.5 * (gl_Position.z + gl_Position.w), gl_Position.w);
#endif
}`;

const MASK = `
in vec2 gnomon_zw;
uniform highp sampler2DArray gnomon_masks;
uniform highp sampler2D gnomon_depth;
uniform vec4 gnomon_viewport;  // Its corner, and the masks' pixels for each of its own.
uniform ivec2 gnomon_channels[GNOMON_LIGHTS];
float gnomon_miss(ivec2 pixel, vec2 place, vec2 slope) {
  float expected = gnomon_zw.x / gnomon_zw.y + dot(slope, vec2(pixel) + 0.5 - place);
  return abs(texelFetch(gnomon_depth, pixel, 0).r - expected);
}
void gnomon_find_shadows() {
  const float ROUNDING = 2.4e-7, SLOPE_SHARE = 0.125;
  vec2 place = (gl_FragCoord.xy - gnomon_viewport.xy) * gnomon_viewport.zw;
  float depth = gnomon_zw.x / gnomon_zw.y;
  vec2 slope = vec2(dFdx(depth), dFdy(depth)) / gnomon_viewport.zw;
  ivec2 own = ivec2(place), best = own, last = textureSize(gnomon_depth, 0) - 1;
  float least = 0.5 * gnomon_miss(own, place, slope);
  if (least > ROUNDING * depth + SLOPE_SHARE * length(slope)) {
    for (int i = 0; i < 9; i++) {
      ivec2 pixel = clamp(own + ivec2(i % 3, i / 3) - 1, ivec2(0), last);
      float miss = gnomon_miss(pixel, place, slope);
      if (miss < least) best = pixel;
      least = min(least, miss);
    }
  }
  for (int i = 0; i < GNOMON_LIGHTS; i++)
    gnomon_lit[i] = texelFetch(gnomon_masks, ivec3(best, gnomon_channels[i].x), 0)[gnomon_channels[i].y];
}`;

const FRAGMENT_MAIN = `
void main() {
  for (int i = 0; i < GNOMON_LIGHTS; i++) gnomon_lit[i] = 1.0;
  if (receiveShadow) gnomon_find_shadows();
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

/** With `lookupSource` it uses the lookup, and otherwise masks. */
export function rewrite(parameters: Parameters, lookupSource?: string): void {
  const { kinds, total } = countLights(parameters);
  if (total === 0) return;
  const source = expand(parameters.fragmentShader);
  const hasProduct = SHADOW_MASK.test(source);
  parameters.fragmentShader = [
    `#define GNOMON_LIGHTS ${total}`,
    "float gnomon_lit[GNOMON_LIGHTS];",
    lookupSource ? `#define GN_WITHOUT_GLASS\n${lookupSource}${LOOKUP}` : MASK,
    "float gnomon_product();",
    source
      .replace(LIGHT_INFO, (call, kind: keyof Kinds) => shadeLight(call, kinds[kind]))
      .replace(SHADOW_MASK, "$1 gnomon_product();")
      .replace(MAIN, "void gnomon_main("),
    hasProduct ? productOfShadows(kinds) : "",
    FRAGMENT_MAIN,
  ].join("\n");
  parameters.vertexShader =
    parameters.vertexShader.replace(MAIN, "void gnomon_main(") +
    (lookupSource ? LOOKUP_VERTEX : MASK_VERTEX);
}
