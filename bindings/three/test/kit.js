// What the cases share: a small scene, a renderer, and the measuring of shadows in its pictures.
import { addShadows } from "gnomon-three";
import * as THREE from "three";
import { compare, trace } from "./truth.js";

export const [RED, GREEN, BLUE] = [0, 1, 2];
const LEAST_LIGHT = 40; // Of 255. Where there is less, a ratio is too coarse.

export function assert(condition, message) {
  if (!condition) throw new Error(message);
}

export function assertEqual(actual, expected) {
  const [a, b] = [actual, expected].map((value) => JSON.stringify(value));
  assert(a === b, `${a} should be ${b}`);
}

export const nextFrame = () => new Promise((resolve) => setTimeout(resolve));

export async function makeRig(parameters = {}) {
  const renderer = new THREE.WebGLRenderer(parameters);
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  renderer.setSize(128, 96);
  return { renderer, shadows: await addShadows(renderer) };
}

// Most cases share one, since compiling shaders takes most of their time.
let sharedRig;
export const rig = () => (sharedRig ??= makeRig({ stencil: true }));

export const white = (parameters) => new THREE.MeshLambertMaterial(parameters);

export function add(parent, object, x = 0, y = 0, z = 0) {
  object.castShadow = object.receiveShadow = true;
  object.position.set(x, y, z);
  parent.add(object);
  return object;
}

export const cube = (side = 1.5) => new THREE.BoxGeometry(side, side, side);
export const sheet = (side) => new THREE.PlaneGeometry(side, side).rotateX(-Math.PI / 2);

/** A box above a floor that only receives, under a sun. */
export async function makeYard(own) {
  const scene = new THREE.Scene();
  const camera = new THREE.PerspectiveCamera(45, 4 / 3, 0.1, 100);
  camera.position.set(1, 8, 7);
  camera.lookAt(0, 0, 0);
  const floor = add(scene, new THREE.Mesh(sheet(30), white()));
  floor.castShadow = false;
  const box = add(scene, new THREE.Mesh(cube(), white()), -1, 1.5, 0);
  const light = add(scene, new THREE.DirectionalLight(0xffffff, 3), -5, 6, -2);
  return { ...(own ?? (await rig())), scene, camera, floor, box, light };
}

export function read(
  renderer,
  { x, y, width, height } = renderer.getCurrentViewport(new THREE.Vector4()),
) {
  const gl = renderer.getContext();
  const pixels = new Uint8Array(4 * width * height);
  gl.readPixels(x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  assertEqual(gl.getError(), gl.NO_ERROR);
  return { pixels, width, height };
}

export function picture({ renderer, scene, camera, draw = () => renderer.render(scene, camera) }) {
  draw();
  return read(renderer);
}

/** The very next picture, over one in which nothing receives. NaN where there is little light. */
export function measure(yard, channel = RED) {
  const { pixels, width, height } = picture(yard);
  const receivers = [];
  yard.scene.traverse((object) => object.receiveShadow && receivers.push(object));
  for (const object of receivers) object.receiveShadow = false;
  const base = picture(yard).pixels;
  for (const object of receivers) object.receiveShadow = true;
  const lit = Float32Array.from({ length: width * height }, (_, i) => {
    const at = 4 * i + channel;
    return base[at] < LEAST_LIGHT ? NaN : pixels[at] / base[at];
  });
  return { lit, width, height };
}

/** Prints the picture beside the truth, for whoever must mend a failure. */
function show({ lit, width, height }, truth) {
  const row = (values, y) =>
    Array.from(
      values.slice(y * width, (y + 1) * width),
      (v) => "#+-. "[Math.round(4 * v)] ?? "?",
    ).join("");
  for (let y = height - 1; y >= 0; y -= 1) console.info(`${row(lit, y)}|${row(truth, y)}`);
}

/**
 * Holds the next picture against the truth, which must have shadows unless `dark` is 0. A pixel on
 * a crease may be given to either face, so a blot or two is no fault.
 */
export function expectShadows(
  yard,
  { channel, dark = 25, blots = 2, reach, lit, own, ...rest } = {},
) {
  const measured = lit ?? measure(yard, channel);
  // Without this, a case could pass on three.js's shadows.
  if (!own) yard.scene.traverse((o) => assert(!o.shadow?.map, "three.js has drawn a shadow map"));
  const truth = trace({ ...yard, ...measured, ...rest });
  const found = compare(measured.lit, truth, measured.width, reach);
  if (found.blots.length > blots) show(measured, truth);
  const text = `${found.counted} pixels, ${found.dark} dark, ${found.blots.length} blots: ${found.blots.slice(0, 8).join("; ")}`;
  assert(found.counted > truth.length / 20, `Too little is lit to tell: ${text}`);
  assert(dark ? found.dark >= dark : found.dark === 0, `The scene tests nothing: ${text}`);
  assert(found.blots.length <= blots, `The shadows are wrong: ${text}`);
}

export async function expectWarnings(patterns, work) {
  const { warn } = console;
  const said = [];
  console.warn = (text) => said.push(text);
  try {
    await work();
  } finally {
    console.warn = warn;
  }
  const isRight = said.length === patterns.length && patterns.every((p, i) => p.test(said[i]));
  assert(isRight, `The warnings are ${JSON.stringify(said)}`);
}
