// Photographs the example page, without its times, which are this machine's. Usage: node picture.js FILE
import { visit } from "./browser.js";

const viewport = { width: 1000, height: 560 };
const { page, close } = await visit(["."], "example/", { viewport });
await page.waitForSelector("body[aria-busy=false]");
await page.addStyleTag({ content: ".label output { display: none }" });
await page.locator("main").screenshot({ path: process.argv[2], quality: 88 });
await close();
