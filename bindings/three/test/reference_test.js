// Holds the shadows in three.js's pictures against the command's ray-traced reference.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openRace } from "../bench/race.js";

// Errors lie along edges, so in so small a picture they are four times those at 1280x720.
const MOST_PERCENT = { auto: 0.25, transparent: 0.25, map: 0.8 };

test("against the reference", async (t) => {
  const { run, close } = await openRace({ width: 320, height: 180, frames: 1 });
  t.after(close);
  for (const name of ["yard-sun", "yard-spot", "room-point"]) {
    for (const [contender, most] of Object.entries(MOST_PERCENT)) {
      await t.test(`${name}, ${contender}`, async (t) => {
        const { error } = await run(name, contender);
        t.diagnostic(`${error.toFixed(3)}%`);
        assert.ok(error < most, `The error is ${error}%`);
      });
    }
  }
});
