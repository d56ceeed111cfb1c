// Runs ../host in WebGL 2. Usage: node host_test.js BUILD-FOLDER
import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./browser.js";

// The host reads every picture back at once, and the browser remarks on it.
const HOSTS_OWN_STALL = /GPU stall due to ReadPixels/;

test("every route gives the right picture, with no complaint from WebGL", async (t) => {
  const { page, complaints, close } = await visit(process.argv[2], "index.html");
  t.after(close);
  await page.waitForFunction(() => document.title.startsWith("exit"));
  assert.deepEqual(
    complaints.filter((text) => !HOSTS_OWN_STALL.test(text)),
    [],
  );
  assert.equal(await page.title(), "exit 0");
});
