// Opens the built page, from its file, in a headless Chromium.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const PAGE = new URL("../dist/index.html", import.meta.url).href;
export const PHONE = { width: 360, height: 740 };

/** The browser that `CHROMIUM` names, or else one on the PATH. */
export function launch() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((it) => join(it, name)),
  );
  const executablePath = process.env.CHROMIUM ?? found.find((path) => existsSync(path));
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
  return output(page).locator(".badge").textContent();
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

/** Drops a file on the page, as from a file manager. */
export async function drop(
  /** @type {Page} */ page,
  /** @type {string} */ name,
  /** @type {Buffer | string} */ content,
) {
  await page.evaluate(
    ({ name, bytes }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    { name, bytes: [...Buffer.from(content)] },
  );
  return answer(page);
}
