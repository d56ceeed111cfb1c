// Runs each function that the files in cases/ export as a test, in one page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "../scripts/browser.js";

const LIMIT = { timeout: 600_000 };

/** $ONLY is a part of the names to run. */
export function runCases(...files) {
  test(files.join(", "), LIMIT, async (t) => {
    const { page, complaints, close } = await visit(["."], "scripts/blank.html");
    t.after(close);
    const cases = await page.evaluateHandle(async (files) => {
      const modules = await Promise.all(files.map((file) => import(`/test/cases/${file}.js`)));
      return Object.assign({}, ...modules.map((module) => module.default));
    }, files);
    const names = await cases.evaluate((all) => Object.keys(all));
    for (const name of names.filter((name) => name.includes(process.env.ONLY ?? ""))) {
      await t.test(name, async () => {
        complaints.length = 0;
        const failure = await cases.evaluate((all, name) => all[name](), name).catch((e) => e);
        assert.deepEqual(complaints, []);
        assert.ifError(failure);
      });
    }
  });
}
