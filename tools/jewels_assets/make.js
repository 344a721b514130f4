// Makes the pictures and sounds of jewels anew: node tools/jewels_assets/make.js
import { readFile, writeFile } from "node:fs/promises";
import { chromium } from "playwright-core";
import { sounds, wav } from "./sounds.js";

const folder = new URL("../../core/games/jewels/assets/", import.meta.url);

for (const [name, notes] of Object.entries(sounds)) await writeFile(new URL(`${name}.wav`, folder), wav(notes));

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const page = await browser.newPage();
const source = `data:text/javascript,${encodeURIComponent(await readFile(new URL("pictures.js", import.meta.url), "utf8"))}`;
/** @type {Record<string, string>} */
const pictures = await page.evaluate(async (url) => (await import(url)).draw(), source);
for (const [name, url] of Object.entries(pictures)) await writeFile(new URL(name, folder), url.split(",")[1], "base64");
await browser.close();
