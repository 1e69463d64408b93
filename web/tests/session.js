// Gives each test a fresh page with no network, and fails it on any error or request that the page makes.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { answer, launch, PAGE } from "./browser.js";

const browser = await launch();
after(() => browser.close());

/**
 * @param {string} name
 * @param {(page: import("playwright-core").Page) => Promise<void>} body
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export function onPage(name, body, options = {}) {
  test(name, async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ offline: true, permissions, ...options });
    context.setDefaultTimeout(90_000);
    const page = await context.newPage();
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => /^(blob|data):/.test(request.url()) || request.isNavigationRequest() || faults.push(request.url()),
    );
    try {
      await page.goto(PAGE);
      await answer(page);
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}
