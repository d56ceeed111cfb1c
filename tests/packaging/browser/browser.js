// Serves a folder on localhost, and opens a page of it in headless Chromium.
import { execSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "playwright-core";
import sirv from "sirv";

const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
const PATIENCE_MS = 600_000; // The browser's WebGL runs on the CPU.

/**
 * `complaints` gathers the page's errors and warnings, WebGL's among them.
 * @param {string} folder @param {string} file
 */
export async function visit(folder, file) {
  const server = createServer(sirv(folder)).listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  const page = await browser.newPage({
    viewport: { width: 720, height: 480 },
    reducedMotion: "reduce",
  });
  page.setDefaultTimeout(PATIENCE_MS);

  /** @type {string[]} */
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type())) complaints.push(message.text());
    else console.log(message.text());
  });
  await page.goto(`http://127.0.0.1:${port}/${file}`);
  return { page, complaints, close: () => browser.close() };
}
