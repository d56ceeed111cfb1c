// Runs each function that the files in cases/ export as a test, in one page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "../scripts/browser.js";

export function runCases(...files) {
  test(files.join(", "), async (t) => {
    const { page, complaints, close } = await visit(["."], "scripts/blank.html");
    t.after(close);
    for (const path of files.map((file) => `/test/cases/${file}.js`)) {
      const names = await page.evaluate(async (p) => Object.keys((await import(p)).default), path);
      for (const name of names.filter((name) => name.includes(process.env.ONLY ?? ""))) {
        await t.test(name, async () => {
          complaints.length = 0;
          const failure = await page
            .evaluate(async ([p, n]) => void (await (await import(p)).default[n]()), [path, name])
            .catch((error) => error);
          assert.deepEqual(complaints, []);
          assert.ifError(failure);
        });
      }
    }
  });
}
