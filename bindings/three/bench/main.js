// Prints the figures of docs/three.md, and with --publish writes them there.
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { REVISION } from "three";
import { CASES } from "./cases.js";
import { openRace } from "./race.js";

const PAGE = "../../docs/three.md";
const METHOD = { width: 640, height: 360, frames: 5 };
const CONTENDERS = /** @type {const} */ ([
  ["own", "three.js, one map"],
  ["cascades", "three.js, `SunLight`"],
  ["auto", "gnomon"],
  ["map", "gnomon, `map`"],
]);

/** Minified and gzipped. @param {string} contents */
async function kilobytes(contents) {
  const stdin = { contents, resolveDir: "." };
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  return Math.round(gzipSync(outputFiles[0].contents, { level: 9 }).length / 1000);
}

const row = (/** @type {string[]} */ cells) => `| ${cells.join(" | ")} |`;

const { values } = parseArgs({
  options: { publish: { type: "boolean" }, gpu: { type: "boolean" } },
});
const { run, close } = await openRace({ ...METHOD, onGpu: values.gpu });
const lines = [row(["Case", ...CONTENDERS.map(([, title]) => title)]), row(Array(5).fill("---"))];
let device = "";
for (const [name, { light }] of Object.entries(CASES)) {
  const cells = [name];
  for (const [contender] of CONTENDERS) {
    const result =
      contender === "cascades" && light !== "sun" ? undefined : await run(name, contender);
    cells.push(
      result ? `${result.error.toFixed(3)}%, ${result.ms.toFixed(result.ms < 10 ? 1 : 0)} ms` : "",
    );
    device = result?.device ?? device;
  }
  lines.push(row(cells));
  console.error(`Measured ${name}`);
}
await close();

const three =
  'export { WebGLRenderer, Scene, Mesh, MeshStandardMaterial, DirectionalLight } from "three";';
const alone = await kilobytes(three);
const both = await kilobytes(`${three} export * from "./dist/gnomon-three.js";`);
const text = `${lines.join("\n")}

That is three.js r${REVISION} at ${METHOD.width}x${METHOD.height}, on \`${device}\`.
A small program is ${alone} kB to download with three.js's shadows, and ${both} kB with gnomon's, minified and gzipped.`;
console.log(text);
if (values.publish)
  writeFileSync(
    PAGE,
    readFileSync(PAGE, "utf8").replace(
      /(?<=<!-- bench -->)[^]*?(?=<!-- end -->)/,
      () => `\n\n${text}\n\n`,
    ),
  );
