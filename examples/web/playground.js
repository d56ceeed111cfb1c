import { Camera, clamp } from "./camera.js";
import load from "./renderer.js";

const LOWEST_LIGHT = 0.4;
const PIXELS_PER_KEY = 12;
const REPORT_MS = 500;

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @template T @param {string} id @param {new () => T} type @returns {T} */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${id}`);
  return found;
}

const canvas = element("picture", HTMLCanvasElement);
const handle = element("handle", HTMLButtonElement);
const lightType = element("light", HTMLSelectElement);
const technique = element("technique", HTMLSelectElement);
const softness = element("softness", HTMLInputElement);
const turning = element("turning", HTMLInputElement);
const timing = element("timing", HTMLElement);
const problem = element("problem", HTMLElement);

const camera = new Camera();
/** @type {import("./camera.js").Vector} */
let light = [-4, 4.5, 0.5];
let seconds = 0;
let lastFrame = performance.now();
let tally = { frames: 0, ms: 0 };

/** @param {string} message */
function complain(message) {
  problem.textContent ||= message;
}

/** Calls `move` as the pointer drags, or for arrow keys. @param {HTMLElement} target @param {(right: number, down: number) => void} move */
function onDrag(target, move) {
  let [x, y] = [0, 0];
  target.addEventListener("pointerdown", (event) => {
    target.setPointerCapture(event.pointerId);
    [x, y] = [event.clientX, event.clientY];
  });
  target.addEventListener("pointermove", (event) => {
    if (!event.isPrimary || !target.hasPointerCapture(event.pointerId)) return;
    move(event.clientX - x, event.clientY - y);
    [x, y] = [event.clientX, event.clientY];
  });
  target.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (arrow) move(arrow[0] * PIXELS_PER_KEY, arrow[1] * PIXELS_PER_KEY);
  });
}

function fitCanvas() {
  camera.width = Math.max(canvas.clientWidth, 1);
  camera.height = Math.max(canvas.clientHeight, 1);
  const [width, height] = [camera.width, camera.height].map((side) =>
    Math.ceil(side * devicePixelRatio),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/** The handle stays within reach when the light is out of the picture. */
function placeHandle() {
  const { x, y } = camera.project(light);
  handle.style.left = `${clamp(x, 0, camera.width)}px`;
  handle.style.top = `${clamp(y, 0, camera.height)}px`;
}

/** @param {number} ms @param {number} drawnBy */
function report(ms, drawnBy) {
  tally = { frames: tally.frames + 1, ms: tally.ms + ms };
  if (tally.ms < REPORT_MS) return;
  const name = [...technique.options].find((option) => Number(option.value) === drawnBy)?.text;
  timing.textContent = `${(tally.ms / tally.frames).toFixed(1)} ms a frame, drawn by ${name}`;
  tally = { frames: 0, ms: 0 };
}

/** @param {import("./renderer.js").Renderer} renderer */
function drawFrame(renderer) {
  const ms = performance.now() - lastFrame;
  lastFrame += ms;
  if (turning.checked) seconds += ms / 1000;
  softness.disabled = "hard" in technique.selectedOptions[0].dataset;
  fitCanvas();
  placeHandle();

  const size = softness.disabled ? 0 : softness.valueAsNumber;
  renderer._set_light(Number(lightType.value), Number(technique.value), size, ...light);
  const matrices = [camera.viewFromWorld(), camera.clipFromView()].map(
    (m) => new Uint8Array(m.buffer),
  );
  const types = ["array", "array", "number", "number", "number"];
  const drawnBy = renderer.ccall("draw", "number", types, [
    ...matrices,
    canvas.width,
    canvas.height,
    seconds,
  ]);
  if (!drawnBy) return;
  report(ms, drawnBy);
  requestAnimationFrame(() => drawFrame(renderer));
}

onDrag(canvas, (right, down) => camera.orbit(right, down));
onDrag(handle, (right, down) => {
  light = camera.slide(light, right, down);
  light[1] = Math.max(light[1], LOWEST_LIGHT);
});
canvas.addEventListener("wheel", (event) => camera.zoom(1.1 ** Math.sign(event.deltaY)), {
  passive: true,
});
canvas.addEventListener("webglcontextlost", () => complain("WebGL was lost. Reload the page."));
turning.checked = !matchMedia("(prefers-reduced-motion)").matches;

const renderer = await load({ printErr: complain });
if (renderer._start()) drawFrame(renderer);
else complain("This browser has no WebGL 2.");
