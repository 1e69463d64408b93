// The main paths in Firefox, which Playwright cannot drive unless it is patched.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { link, onPath } from "./browser.js";

const executablePath = process.env.FIREFOX ?? onPath(["firefox-esr", "firefox"]);
assert.ok(executablePath, "no Firefox was found: put one on the PATH, or set FIREFOX");
const browser = await puppeteer.launch({ browser: "firefox", executablePath });
after(() => browser.close());
const page = await browser.newPage();
page.setDefaultTimeout(90_000);

/** Waits until the output on show has this text. */
function shows(/** @type {RegExp} */ text) {
  const has = (/** @type {string} */ source) =>
    new RegExp(source, "s").test(
      document.querySelector("[data-view]:not([hidden]) .output:not([aria-busy])")?.textContent ?? "",
    );
  return page.waitForFunction(has, { polling: 100 }, text.source);
}

async function follow(/** @type {string} */ address, /** @type {RegExp} */ text) {
  await page.evaluate((address) => location.assign(address), address);
  await shows(text);
}

test("Firefox solves a question, lays out its fractions, and undoes a key", async () => {
  await page.goto(link("formula", { text: "Solve 2x = 3" }));
  await shows(/Proved.*Answer/);
  const tops = await page.$$eval(".card mfrac > *", (parts) => parts.map((part) => part.getBoundingClientRect().top));
  assert.ok((tops[0] ?? 0) + 5 < (tops[1] ?? 0));
  const typed = () => page.$eval("textarea", (box) => box.value);
  await page.click(".keys button");
  assert.equal(await typed(), "Solve 2x = 3²");
  await page.evaluate(() => document.execCommand("undo"));
  assert.equal(await typed(), "Solve 2x = 3");
});

test("Firefox marks working in place, with the margin as tall as the text", async () => {
  const text = `Solve 3x + 5 = 20\n3x = 25 ${"   (a long remark)".repeat(9)}\nx = 25/3\n\n\n\n`;
  await follow(link("proof", { text }), /Flawed/);
  assert.equal(await page.$eval(".margin .bad", (line) => line.getAttribute("data-number")), "2");
  assert.ok(await page.$eval("#proof-text", (box) => box.scrollHeight <= box.clientHeight + 1));
});

test("Firefox marks a quiz, checks a document and makes a worksheet, in French too", async () => {
  await follow(link("answers", { text: "Name,Solve 2x = 6\nZelda,3" }), /Zelda1\/1/);
  assert.doesNotMatch(await page.evaluate(() => location.href), /Zelda/);
  await follow(link("document", { text: "We have $2 + 2 = 5$." }), /1 refuted/);
  await follow(link("worksheet", { text: "find: 1 + 2 + ... + n", language: "fr" }), /prête à imprimer/);
});
