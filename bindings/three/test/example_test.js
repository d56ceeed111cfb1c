// Uses the example page as a visitor would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { PNG } from "pngjs";
import { visit } from "../scripts/browser.js";

test("the example page", async (t) => {
  const { page, complaints, close } = await visit(["."], "example/");
  t.after(close);

  /** The red of each pixel between the labels, once nothing is left to draw. */
  async function look() {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await page.waitForSelector("body[aria-busy=false]");
    const { data } = PNG.sync.read(
      await page.screenshot({ clip: { x: 40, y: 45, width: 400, height: 120 } }),
    );
    return data.filter((_, i) => i % 4 === 0);
  }
  const shareUnlike = (a, b) =>
    a.filter((value, i) => Math.abs(value - b[i]) > 25).length / a.length;

  async function dragSeamTo(x) {
    await page.hover("#seam");
    await page.mouse.down();
    await page.mouse.move(x, 100);
    await page.mouse.up();
  }

  /** The two sides must differ, but only along the edges of shadows. */
  async function compareSides() {
    await dragSeamTo(470);
    const own = await look();
    await dragSeamTo(10);
    const gnomon = await look();
    const share = shareUnlike(own, gnomon);
    assert.ok(share > 0.001 && share < 0.1, `${share} of the pixels differ`);
    return gnomon;
  }

  async function drop(name, bytes) {
    const dataTransfer = await page.evaluateHandle(
      ([name, base64]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
        return transfer;
      },
      [name, bytes.toString("base64")],
    );
    await page.dispatchEvent("main", "drop", { dataTransfer });
    await page.waitForFunction(
      () => !document.getElementById("status").value.startsWith("Loading"),
    );
    return page.textContent("#status");
  }

  let garden;
  await t.test("the seam shows either side, and both have a time", async () => {
    await look();
    garden = await compareSides();
    for (const id of ["#own-time", "#gnomon-time"])
      assert.match(await page.textContent(id), /^\d+\.\d ms/);
  });

  await t.test("a file that is no GLB is refused, and the model stays", async () => {
    assert.match(
      await drop("<b>.glb", Buffer.from("text")),
      /Cannot show <b>.glb. It is not a GLB/,
    );
    assert.equal(shareUnlike(await look(), garden), 0);
  });

  await t.test("a dropped GLB is shown with both kinds of shadows", async () => {
    const bytes = execFileSync("xz", [
      "--decompress",
      "--stdout",
      "../../bench/scenes/soup.glb.xz",
    ]);
    assert.equal(await drop("soup.glb", bytes), "soup.glb");
    assert.ok(shareUnlike(await compareSides(), garden) > 0.1);
  });

  assert.deepEqual(complaints, []);
});
