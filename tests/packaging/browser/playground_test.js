// Works the playground as a visitor does, and holds its screenshots against the ball's true shadow.
// Usage: node playground_test.js SITE-FOLDER PICTURE-FOLDER
import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { Camera } from "../../../examples/web/camera.js";
import { visit } from "./browser.js";

/** @typedef {import("../../../examples/web/camera.js").Vector} Vector */

const [site, pictures] = process.argv.slice(2);
const BALL = { center: [2.4, 1.1, 3], radius: 0.7 };
const SHADOW_RED = 100; // Of the floor, under the sky alone.
const LIT_RED = 160; // At least, where the ball's shadow falls in these tests.
const OFF_THE_DIAL = 3.9; // Nothing else casts near the ball's shadow beyond this radius.

const { page, complaints, close } = await visit(site, "index.html");
const camera = Object.assign(new Camera(), await page.locator("canvas").boundingBox());
/** @type {Vector} */
let light = [-4, 4.5, 0.5];

/** @type {(a: number[], b: number[]) => number[]} */
const minus = (a, b) => a.map((value, i) => value - b[i]);

/** How far outside the ball a ray passes. @param {number[]} from @param {number[]} along */
function miss(from, along) {
  const offset = minus(BALL.center, from);
  const ahead = offset.reduce((sum, value, i) => sum + value * along[i], 0) / Math.hypot(...along);
  return Math.sqrt(Math.hypot(...offset) ** 2 - ahead ** 2) - BALL.radius;
}

/** The floor's red around the ball's shadow, each with how far the light misses the ball there. @param {string} name */
async function sampleFloor(name) {
  for (let i = 0; i < 3; i++) await page.evaluate(() => new Promise(requestAnimationFrame));
  const picture = PNG.sync.read(await page.screenshot({ path: `${pictures}/${name}.png` }));
  const isSun = (await page.getByRole("combobox", { name: "Light" }).inputValue()) === "0";
  const samples = [];
  for (let x = 0; x < 6.3; x += 0.05) {
    for (let z = 0; z < 6.3; z += 0.05) {
      const outside = miss([x, 0, z], isSun ? light : minus(light, [x, 0, z]));
      const isSeen = miss([x, 0, z], minus(camera.eye(), [x, 0, z])) > 0.1;
      const pixel = camera.project([x, 0, z]);
      if (outside > 0.4 || !isSeen || pixel.y >= camera.height || Math.hypot(x, z) < OFF_THE_DIAL)
        continue;
      samples.push({
        outside,
        red: picture.data[4 * (Math.floor(pixel.y) * picture.width + Math.floor(pixel.x))],
      });
    }
  }
  assert.deepEqual(complaints, []);
  return samples;
}

/** @typedef {Awaited<ReturnType<typeof sampleFloor>>} Samples */

/** @param {Samples} samples @param {number} edge How near the outline any value will do. */
function assertOutline(samples, edge) {
  const inside = samples.filter(({ outside }) => outside < -edge);
  const beyond = samples.filter(({ outside }) => outside > edge);
  assert.ok(inside.length > 50 && beyond.length > 50, "The shadow is in view");
  assert.deepEqual(
    inside.filter(({ red }) => Math.abs(red - SHADOW_RED) > 2),
    [],
  );
  assert.deepEqual(
    beyond.filter(({ red }) => red < LIT_RED),
    [],
  );
}

/** @param {Samples} samples */
const countPartlyLit = (samples) =>
  samples.filter(({ red }) => red > SHADOW_RED + 10 && red < LIT_RED).length;

/** @param {{x: number, y: number}} from @param {number} right @param {number} down */
async function drag({ x, y }, right, down) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down);
  await page.mouse.up();
}

/** @type {(name: string, label: string) => Promise<unknown>} */
const choose = (name, label) => page.getByRole("combobox", { name }).selectOption({ label });

await test("it starts, and shows the frame time", async () => {
  await page
    .getByText(/\d ms a frame, drawn by (exact|map)/)
    .or(page.locator("#problem:not(:empty)"))
    .waitFor();
  assert.equal(await page.getByRole("alert", { includeHidden: true }).textContent(), "");
  assertOutline(await sampleFloor("start"), 0.06);
});

for (const technique of ["volume", "planar", "exact", "map"]) {
  await test(`${technique} draws the ball's shadow under each light`, async () => {
    await choose("Technique", technique);
    for (const type of ["point", "spot", "sun"]) {
      await choose("Light", type);
      assertOutline(await sampleFloor(`${technique}-${type}`), 0.06);
    }
    await page.getByText(`drawn by ${technique}`).waitFor({ timeout: 60_000 });
  });
}

await test("the shadow follows the light when it is dragged", async () => {
  await drag(camera.project(light), 70, -10);
  light = camera.slide(light, 70, -10);
  assertOutline(await sampleFloor("dragged"), 0.06);
});

await test("the shadow stays on the floor when the camera orbits and the window changes", async () => {
  await drag({ x: 600, y: 60 }, -130, 30);
  camera.orbit(-130, 30);
  await page.setViewportSize({ width: 701, height: 533 });
  Object.assign(camera, await page.locator("canvas").boundingBox());
  assertOutline(await sampleFloor("orbited"), 0.06);
});

await test("softness widens the edge", async () => {
  const crisp = countPartlyLit(await sampleFloor("crisp"));
  await page.getByLabel("Softness").fill("1");
  const samples = await sampleFloor("soft");
  assertOutline(samples, 0.25);
  assert.ok(countPartlyLit(samples) > 3 * crisp + 50);
});

await close();
