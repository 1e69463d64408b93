import assert from "node:assert/strict";
import { answer, follow, link, output, verdict } from "./browser.js";
import { onPage } from "./session.js";

const BOX = "#formula-text";
const GAUSS = "1 + 2 + ... + n = n(n+1)/2";

/** It takes the engine some seconds. */
const RUNAWAY = "sum(sin(k^2), k = 1..1900000) < 10^6";

/** Greying out the methods that do not apply is the last job for a claim. */
function idle(/** @type {import("playwright-core").Page} */ page) {
  return page.locator("option[value=binet][disabled]").waitFor({ state: "attached" });
}

onPage("typing gives a typeset reading, a verdict and a worked solution", async (page) => {
  await page.fill(BOX, "");
  await page.locator(BOX).pressSequentially(GAUSS);
  assert.equal(await verdict(page), "proved");
  assert.equal(await page.locator(".subject mfrac").count(), 1);
  assert.ok((await page.locator(".steps tr").count()) > 2);
  await page.getByRole("status").getByText("proved").waitFor();
});

onPage("a method and a language are chosen, and kept in the link", async (page) => {
  await page.fill(BOX, GAUSS);
  const usual = await answer(page);
  await idle(page);
  await page.getByLabel("Method").selectOption("pairing");
  assert.notEqual(await answer(page), usual);
  await page.getByLabel("Language").selectOption("fr");
  const french = await answer(page);
  assert.match(await page.locator(".sissa[lang=fr]").innerText(), /pour tout/i);

  await page.getByRole("button", { name: "Copy link" }).click();
  const other = await page.context().newPage();
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  assert.equal(await answer(other), french);
  assert.equal(await other.inputValue(BOX), GAUSS);
});

onPage("the solution is copied as LaTeX, and printed without the controls", async (page) => {
  await page.getByRole("button", { name: "Copy as LaTeX" }).click();
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /\\begin\{align\*\}.*\\frac/s);
  await page.evaluate(() => addEventListener("beforeprint", () => document.body.classList.add("printed")));
  await page.getByRole("button", { name: "Print", exact: true }).click();
  await page.locator("body.printed").waitFor();
  await page.emulateMedia({ media: "print" });
  assert.ok(await page.locator(".steps").first().isVisible());
  assert.equal(await page.locator("textarea:visible, button:visible, nav:visible").count(), 0);
});

onPage("a refutation has a table, a plot and a correction, and Back undoes the correction", async (page) => {
  await page.getByRole("button", { name: "a misprint" }).click();
  assert.equal(await verdict(page), "refuted");
  assert.ok((await page.locator("table.data tbody tr").count()) >= 3);
  assert.equal(await page.locator(".plot .side-1 circle").count(), 5);
  assert.equal(await page.locator(".plot .side-2 rect").count(), 5);
  await page.getByRole("link", { name: "Use the correction" }).click();
  await page.locator(".card.good").waitFor();
  await page.goBack();
  await page.locator(".card.bad").waitFor();
});

onPage("a plot copes with poles, flat sides and large values", async (page) => {
  for (const text of ["1/x + 1/2 = 1/(x + 2)", "x - x = 1", "n! < 10^n", "4 | n^2 + n", "sqrt(x^2) = x"]) {
    await follow(page, link("formula", { text }));
    assert.doesNotMatch(await page.locator(".plot svg").innerHTML(), /NaN|Infinity/, text);
    assert.ok((await page.locator(".plot :is(circle, rect)").count()) > 0, text);
  }
});

onPage("an expression gets its closed form or its value", async (page) => {
  await page.getByRole("button", { name: "Sissa’s wheat" }).click();
  assert.match(await answer(page), /eighteen quintillion/);
  await page.getByRole("button", { name: "a sum to find" }).click();
  await page.getByRole("link", { name: "Prove it step by step" }).click();
  await page.getByRole("heading", { name: "Worked solution" }).waitFor();
});

onPage("a slip of the keyboard is marked where it stands", async (page) => {
  await page.fill(BOX, "2² + § = 5");
  assert.match(await answer(page), /is not known/);
  assert.equal(await output(page).locator("mark").textContent(), "§");
});

onPage("a runaway job shows its reading, and gives way to the next keystroke", async (page) => {
  await idle(page);
  await page.fill(BOX, RUNAWAY);
  await page.locator(".preview munderover").waitFor();
  const [busy] = page.workers();
  const replaced = busy?.waitForEvent("close");
  await page.fill(BOX, "2 + 2 = 5");
  assert.equal(await verdict(page), "refuted");
  assert.ok(await replaced);
});

onPage("after the module traps, the next formula is answered", async (page) => {
  await idle(page);
  // With its clock gone, the module fails in the middle of a job.
  await page.workers()[0]?.evaluate(() => {
    performance.now = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await page.fill(BOX, "1 + 1 = 2");
  assert.match(await answer(page), /than the browser allows/);
  await page.fill(BOX, GAUSS);
  assert.equal(await verdict(page), "proved");
});

onPage("the deepest nesting that may be typed is answered", async (page) => {
  await page.fill(BOX, `${"(1 + ".repeat(95)}x${")".repeat(95)} = x + 95`);
  assert.equal(await verdict(page), "proved");
  await page.fill(BOX, `${"(".repeat(5000)}x${")".repeat(5000)} = x`);
  assert.match(await answer(page), /nested more than/);
});
