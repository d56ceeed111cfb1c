// Installs the tarball outside the checkout, and runs the code of docs/three.md as a new user would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { visit } from "../scripts/browser.js";

const text = (path) => readFileSync(path, "utf8");
const { version, devDependencies } = JSON.parse(text("package.json"));
const blocks = (language) =>
  [
    ...text("../../docs/three.md").matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, "g")),
  ].map((match) => match[1]);

// The user's scene lies far beyond three.js's default shadow camera, so any shadow is gnomon's.
const PROGRAM = `
import * as THREE from "three";
const renderer = new THREE.WebGLRenderer();
renderer.setSize(32, 32);
const box = new THREE.Mesh(new THREE.BoxGeometry(40, 1, 40), new THREE.MeshStandardMaterial());
const floor = new THREE.Mesh(new THREE.BoxGeometry(500, 1, 500), new THREE.MeshStandardMaterial());
const sun = new THREE.DirectionalLight(0xffffff, 3);
const lamp = new THREE.PointLight();
const camera = new THREE.PerspectiveCamera(60);
const scene = new THREE.Scene().add(box, floor, sun, lamp);
box.position.set(80, 50, 0);
camera.position.set(100, 30, 0);
camera.rotation.x = -Math.PI / 2;
sun.castShadow = box.castShadow = floor.receiveShadow = true;
${blocks("js").join("\n")}
renderer.render(scene, camera);
const gl = renderer.getContext();
const row = new Uint8Array(4 * 32);
gl.readPixels(0, 16, 32, 1, gl.RGBA, gl.UNSIGNED_BYTE, row);
document.title = "drawn " + [row[4 * 4], row[4 * 28]].map((red) => (red > 100 ? "lit" : "dark"));
`;

async function expectShadow(folder, path) {
  const { page, complaints, close } = await visit([folder], path);
  try {
    await page.waitForFunction(() => document.title.startsWith("drawn"), null, {
      timeout: 120_000,
    });
    assert.equal(await page.title(), "drawn dark,lit");
  } finally {
    await close();
    assert.deepEqual(complaints, []);
  }
}

test("the version is the library's", () => {
  const parts = text("../../include/gnomon/gnomon.h").matchAll(/#define GN_VERSION_\w+ (\d+)/g);
  assert.equal([...parts].map((match) => match[1]).join("."), version);
});

test("the tarball, outside the checkout", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "gnomon-three-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const run = (program, ...words) =>
    execFileSync(program, words, { cwd: folder, stdio: ["ignore", "inherit", "inherit"] });
  const write = (name, content) => writeFileSync(join(folder, name), content);
  const page = (head) =>
    `<!doctype html><link rel="icon" href="data:,">${head}<script type="module" src="./main.js"></script>`;

  write("package.json", '{ "private": true, "type": "module" }');
  write("main.js", PROGRAM);
  const pinned = ["three", "@types/three"].map((name) => `${name}@${devDependencies[name]}`);
  run(
    "npm",
    "install",
    "--silent",
    resolve(`../../build/packages/gnomon-three-${version}.tgz`),
    ...pinned,
  );

  await t.test("from a plain module script", async () => {
    write("plain.html", page(blocks("html")[0]));
    await expectShadow(folder, "plain.html");
  });

  await t.test("with a bundler", async () => {
    write("index.html", page(""));
    run(resolve("node_modules/.bin/vite"), "build", "--target=es2022", "--logLevel=error");
    await expectShadow(join(folder, "dist"), "index.html");
  });

  await t.test("its types accept that program, and refuse a wrong option", () => {
    copyFileSync(join(folder, "main.js"), join(folder, "right.ts"));
    write(
      "wrong.ts",
      `${PROGRAM}// @ts-expect-error\nshadows.setLight(sun, { technique: "pcf" });`,
    );
    const flags = "--strict --noEmit --target es2022 --module nodenext".split(" ");
    run(resolve("node_modules/.bin/tsc"), ...flags, "right.ts", "wrong.ts");
  });
});
