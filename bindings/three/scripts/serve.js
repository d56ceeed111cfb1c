// Serves the example page. $PORT chooses the port.
import { serve } from "./browser.js";

const { origin } = await serve(["."], Number(process.env.PORT ?? 8000));
console.log(`The example is at ${origin}/example/`);
