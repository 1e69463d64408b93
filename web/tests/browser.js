// Opens the built page, from its file, in a headless Chromium.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const PAGE = new URL("../dist/index.html", import.meta.url).href;
export const PHONE = { width: 360, height: 740 };

/** The first of these programs that is on the PATH. */
export function onPath(/** @type {string[]} */ names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** The browser that `CHROMIUM` names, or else one on the PATH. */
export function launch() {
  const executablePath = process.env.CHROMIUM ?? onPath(["chromium", "chromium-browser", "google-chrome"]);
  assert.ok(executablePath, "no Chromium was found: put one on the PATH, or set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * @param {string} view
 * @param {Record<string, string>} state
 */
export function link(view, state = {}) {
  return `${PAGE}#${view}?${new URLSearchParams(state)}`;
}

/** The output of the view on show. */
export function output(/** @type {Page} */ page) {
  return page.locator("[data-view]:not([hidden]) .output");
}

/** The text of the output, once it answers what is in the form. */
export async function answer(/** @type {Page} */ page) {
  await page.locator("[data-view]:not([hidden]) .output:not([aria-busy], :empty)").waitFor();
  return (await output(page).textContent()) ?? "";
}

export async function verdict(/** @type {Page} */ page) {
  await answer(page);
  return (await output(page).locator(".badge").textContent())?.toLowerCase();
}

/** Goes to a link within the page, and waits for its answer. */
export async function follow(/** @type {Page} */ page, /** @type {string} */ address) {
  await page.evaluate(
    (address) =>
      new Promise((resolve) => {
        addEventListener("hashchange", () => resolve(null), { once: true });
        if (location.href === address) resolve(null);
        location.href = address;
      }),
    address,
  );
  return answer(page);
}

/** Opens the tab with this name. */
export async function open(/** @type {Page} */ page, /** @type {string} */ name) {
  await page.locator("nav").getByRole("link", { name, exact: true }).click();
  await page.locator("nav [aria-current]", { hasText: name }).waitFor();
  await page.locator("[data-view]:not([hidden]) .output:not([aria-busy])").waitFor({ state: "attached" });
}

/** Drops files on the page, as from a file manager. */
export async function dropAll(/** @type {Page} */ page, /** @type {Record<string, Buffer | string>} */ files) {
  await page.evaluate(
    (files) => {
      const dataTransfer = new DataTransfer();
      for (const { name, bytes } of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    Object.entries(files).map(([name, content]) => ({ name, bytes: [...Buffer.from(content)] })),
  );
  return answer(page);
}

export function drop(/** @type {Page} */ page, /** @type {string} */ name, /** @type {Buffer | string} */ content) {
  return dropAll(page, { [name]: content });
}

/** Saves the marks as a file with this ending, and gives its path. */
export async function saved(/** @type {Page} */ page, /** @type {string} */ ending) {
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: `Save as ${ending}` }).click();
  const download = await saving;
  assert.equal(download.suggestedFilename(), `marks${ending}`);
  return download.path();
}
