// Bundles src/ and the WebAssembly as one module, dist/gnomon-three.js. Usage: node build.js WASM-FOLDER
//
// The WebAssembly is inside the module, so that no bundler or server has a second file to find. It is
// gzipped first, since base64 compresses badly.
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const built = resolve(process.argv[2]);
const wasm = readFileSync(`${built}/exports.wasm`);
writeFileSync(`${built}/exports.wasm.gz`, gzipSync(wasm, { level: 9 }));

await build({
  entryPoints: ["src/index.ts"],
  outfile: "dist/gnomon-three.js",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  external: ["three"],
  alias: { built },
  loader: { ".gz": "binary" },
  logLevel: "warning",
});
