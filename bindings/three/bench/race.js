// Has the command trace each case's reference, and the browser measure shadows against it.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { visit } from "../scripts/browser.js";
import { CASES } from "./cases.js";

/** @import { Contender, measure } from "./measure.js" */

const FOLDER = "../../build/three/bench";
const FINER = 3; // The reference's samples across a pixel.

/** @param {string} name @param {number} width @param {number} height */
function traceReference(name, width, height) {
  const { scene, camera, light, numbers } = CASES[name];
  const model = `${FOLDER}/${scene}.glb`;
  const packed = `../../bench/scenes/${scene}.glb.xz`;
  writeFileSync(
    model,
    execFileSync("xz", ["--decompress", "--stdout", packed], { maxBuffer: Infinity }),
  );
  const flags = {
    ...camera,
    [light]: numbers,
    size: `${FINER * width}x${FINER * height}`,
    technique: "reference",
    mask: `${FOLDER}/${name}.png`,
  };
  const words = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
  execFileSync(process.env.GNOMON ?? "gnomon", ["render", model, ...words], { stdio: "pipe" });
}

/** @param {{ width: number, height: number, frames: number, onGpu?: boolean }} method */
export async function openRace({ onGpu, ...method }) {
  mkdirSync(FOLDER, { recursive: true });
  const { page, complaints, close } = await visit([".", FOLDER], "scripts/blank.html", { onGpu });
  const traced = new Set();

  /** @param {string} name @param {Contender} contender @returns {ReturnType<typeof measure>} */
  async function run(name, contender) {
    if (!traced.has(name)) traceReference(name, method.width, method.height);
    traced.add(name);
    const job = { ...method, shot: CASES[name], contender, reference: `/${name}.png` };
    const result = await page.evaluate(async ({ path, job }) => (await import(path)).measure(job), {
      path: "/bench/measure.js",
      job,
    });
    if (complaints.length > 0) throw new Error(complaints.join("\n"));
    return result;
  }
  return { run, close };
}
