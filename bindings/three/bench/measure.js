// In the browser: the error and the time of one kind of shadows, in one case.
import { addShadows } from "gnomon-three";
import * as THREE from "three";
import { makeStage } from "./stage.js";

/**
 * @import { Case } from "./cases.js"
 * @typedef {Awaited<ReturnType<typeof makeStage>> & { renderer: THREE.WebGLRenderer }} Stage
 * @typedef {"own" | "cascades" | "auto" | "map" | "transparent"} Contender
 */

const LEAST_COSINE = 0.1;
const SWING = THREE.MathUtils.degToRad(0.05);
const WARM_FRAMES = 3;
// three.js is given the best of these. A bias is a share of the scene's radius.
const TUNINGS = [THREE.DoubleSide, THREE.BackSide].flatMap((side) =>
  [0, 1e-4, 3e-4, 1e-3, 3e-3].map((bias) => ({ bias, side })),
);

const nextFrame = () => new Promise((resolve) => setTimeout(resolve));

/** The light that each pixel gets, bottom row first. @param {Stage} stage */
function readLight({ renderer, scene, camera }) {
  const { width, height } = renderer.domElement;
  const target = new THREE.WebGLRenderTarget(width, height, { type: THREE.FloatType });
  const pixels = new Float32Array(4 * width * height);
  renderer.setRenderTarget(target);
  renderer.render(scene, camera);
  renderer.readRenderTargetPixels(target, 0, 0, width, height, pixels);
  renderer.setRenderTarget(null);
  target.dispose();
  return pixels.filter((_, i) => i % 4 === 0);
}

/** With no shadows. NaN where the surface does not clearly face the light. @param {Stage} stage */
function readUnshadowed(stage) {
  stage.light.castShadow = false;
  const [flat, smooth] = [true, false].map((flatShading) => {
    Object.assign(stage.material, { flatShading, needsUpdate: true });
    return readLight(stage);
  });
  stage.light.castShadow = true;
  return smooth.map((value, i) => (Math.min(value, flat[i]) >= LEAST_COSINE ? value : NaN));
}

/** The least and the most that the finer reference has in each pixel. @param {string} url @param {number} width */
async function readReference(url, width) {
  const image = await createImageBitmap(await (await fetch(url)).blob(), {
    imageOrientation: "flipY",
    colorSpaceConversion: "none",
  });
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(image.width, image.height).getContext("2d")
  );
  pen.drawImage(image, 0, 0);
  const { data } = pen.getImageData(0, 0, image.width, image.height);
  const finer = image.width / width;
  const most = new Float32Array(data.length / 4 / finer ** 2);
  const least = most.map(() => 1);
  for (let i = 0; i < data.length / 4; i++) {
    const pixel =
      Math.floor((i % image.width) / finer) + width * Math.floor(i / image.width / finer);
    least[pixel] = Math.min(least[pixel], data[4 * i] / 255);
    most[pixel] = Math.max(most[pixel], data[4 * i] / 255);
  }
  return { least, most };
}

/** @param {Stage} stage @param {Float32Array} unshadowed @param {Awaited<ReturnType<typeof readReference>>} reference */
function errorPercent(stage, unshadowed, { least, most }) {
  const errors = readLight(stage)
    .map((light, i) => light / unshadowed[i])
    .map((lit, i) => Math.max(least[i] - lit, lit - most[i], 0))
    .filter((_, i) => !Number.isNaN(unshadowed[i]));
  return (100 * errors.reduce((sum, error) => sum + error, 0)) / errors.length;
}

/** @param {Stage} stage */
function timeFrame({ renderer, scene, camera }) {
  const gl = renderer.getContext();
  const start = performance.now();
  renderer.render(scene, camera);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return performance.now() - start;
}

/**
 * Frames with and without shadows take turns, as the light swings to where it was given.
 * @param {Stage} stage @param {number} frames
 */
async function timeShadows(stage, frames) {
  const { light } = stage;
  const place = light.position.clone();
  /** @type {number[][]} */
  const times = [[], []];
  for (let left = WARM_FRAMES + frames - 1; left >= 0; left--) {
    light.position.copy(place).applyAxisAngle(THREE.Object3D.DEFAULT_UP, SWING * left);
    for (const casts of [false, true]) {
      light.castShadow = casts;
      times[Number(casts)].push(timeFrame(stage));
      await nextFrame();
    }
  }
  const [without, withShadows] = times.map(
    (all) => all.slice(WARM_FRAMES).sort((a, b) => a - b)[frames >> 1],
  );
  return withShadows - without;
}

/** @param {{ shot: Case, contender: Contender, reference: string, width: number, height: number, frames: number }} job */
export async function measure({ shot, contender, reference, width, height, frames }) {
  const renderer = new THREE.WebGLRenderer();
  const isOwn = contender === "own" || contender === "cascades";
  renderer.setSize(width, height);
  renderer.shadowMap.enabled = true;
  const stage = { renderer, ...(await makeStage(shot, width / height, contender === "cascades")) };
  const shadows = isOwn ? undefined : await addShadows(renderer);
  if (contender === "map") shadows?.setLight(stage.light, { technique: "map" });
  Object.assign(stage.material, {
    transparent: contender === "transparent",
    forceSinglePass: true,
  });

  const unshadowed = readUnshadowed(stage);
  const ms = await timeShadows(stage, frames);
  const truth = await readReference(reference, width);
  const errors = (isOwn ? TUNINGS : TUNINGS.slice(0, 1)).map(({ bias, side }) => {
    stage.light.shadow.normalBias = bias * stage.radius;
    stage.material.shadowSide = side;
    return errorPercent(stage, unshadowed, truth);
  });

  const gl = renderer.getContext();
  const device = String(
    gl.getParameter(
      gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
    ),
  );
  renderer.forceContextLoss();
  return { error: Math.min(...errors), ms, device };
}
