// Serves folders on localhost, and opens a page of them in headless Chromium.
import { execSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "playwright-core";
import sirv from "sirv";

const SOFTWARE_GL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
const PATIENCE_MS = 600_000; // The browser's WebGL may run on the CPU.
const REMARKS = /GPU stall due to ReadPixels|CONTEXT_LOST_WEBGL: loseContext/;

/** @typedef {{ viewport?: { width: number, height: number }, onGpu?: boolean }} Options */

/** A path is looked for in each folder in turn. @param {string[]} folders */
export async function serve(folders, port = 0) {
  const handle = folders
    .map((folder) => sirv(folder, { dev: true }))
    .reduceRight((rest, first) => (request, response) => {
      first(request, response, () => rest(request, response));
    });
  const server = createServer(handle).listen(port, "127.0.0.1");
  server.keepAliveTimeout = 0; // A page may be busy for long between requests.
  await once(server, "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, origin: `http://127.0.0.1:${address.port}` };
}

/**
 * `complaints` gathers the page's errors and warnings, WebGL's among them.
 * @param {string} url @param {Options} options
 */
export async function open(url, { viewport = { width: 480, height: 320 }, onGpu = false } = {}) {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  const args = onGpu ? ["--enable-gpu"] : SOFTWARE_GL;
  const browser = await chromium.launch({ executablePath, args });
  const page = await browser.newPage({ viewport, reducedMotion: "reduce" });
  page.setDefaultTimeout(PATIENCE_MS);

  /** @type {string[]} */
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.stack ?? error.message));
  page.on("console", (message) => {
    const isComplaint = ["error", "warning"].includes(message.type());
    if (isComplaint && !REMARKS.test(message.text())) complaints.push(message.text());
    if (message.type() === "info") console.log(message.text());
  });
  await page.goto(url);
  return { page, complaints, close: () => browser.close() };
}

/** @param {string[]} folders @param {string} path @param {Options} [options] */
export async function visit(folders, path, options) {
  const { server, origin } = await serve(folders);
  server.unref();
  return open(`${origin}/${path}`, options);
}
