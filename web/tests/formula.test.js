import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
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
  await page.getByRole("status").getByText("Proved").waitFor();
});

onPage("a method and a language are chosen, and kept in the link", async (page) => {
  await page.fill(BOX, GAUSS);
  const usual = await answer(page);
  await idle(page);
  await page.getByLabel("Method").selectOption("pairing");
  assert.notEqual(await answer(page), usual);
  await page.getByLabel("Language").selectOption("fr");
  const french = await answer(page);
  assert.match(await page.locator(".sheet .sissa[lang=fr]").innerText(), /pour tout/i);

  await page.getByRole("button", { name: "Copier le lien" }).click();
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
  for (const text of [
    "1/x + 1/2 = 1/(x + 2)",
    "x - x = 1",
    "n! < 10^n",
    "4 | n^2 + n",
    "sqrt(x^2) = x",
    "n^2 < 1000n",
  ]) {
    await follow(page, link("formula", { text: `Prove that ${text}` }));
    const heights = await page.locator(".plot text[text-anchor=end]").allTextContents();
    assert.equal(new Set(heights).size, heights.length, text);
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

onPage("a question is solved with its working, and every example gets an answer", async (page) => {
  await page.fill(BOX, "Factorise x^2 + x - 6");
  assert.match(await answer(page), /Answer:.*\(x\+3\).*Worked solution/s);
  for (const example of await page.locator("[data-view=formula] [data-text]").all()) {
    await example.dispatchEvent("click");
    await answer(page);
    assert.equal(await output(page).locator(".fault, .card.unsure").count(), 0, (await example.textContent()) ?? "");
  }
});

onPage("a bare equation is solved, and can be checked as an identity", async (page) => {
  await page.fill(BOX, "(x + 1)^2 = x^2 + 1");
  assert.match(await answer(page), /Answer:\s*x=0/);
  await page.getByRole("link", { name: "Check it as an identity" }).click();
  await page.locator(".card.bad").waitFor();
});

onPage("what gets no answer gets a next step that the page offers", async (page) => {
  assert.match(
    await follow(
      page,
      link("formula", {
        text: "Prove that 2 | floor(pi^(n!)) n (n + 1) + floor(e^n)^2 - floor(e^n + 1/10^(n^n + 99))",
      }),
    ),
    /Try /,
  );
  await follow(page, link("formula", { text: RUNAWAY, seconds: "1" }));
  assert.match((await page.getByRole("link", { name: "Try for a minute" }).getAttribute("href")) ?? "", /seconds=60/);
  assert.doesNotMatch(await follow(page, link("formula", { text: "1 + 4 + 9 + 16 + ..." })), /expand|--/);
  await page.getByRole("link", { name: "Find the rule" }).click();
  await page.getByText(/predicts/).waitFor();
});

onPage("a key inserts at the caret, with no sign twice, and can be undone", async (page) => {
  const usual = await page.inputValue(BOX);
  await page.getByRole("button", { name: "squared" }).click();
  assert.equal(await page.inputValue(BOX), `${usual}²`);
  await page.keyboard.press("Control+z");
  assert.equal(await page.inputValue(BOX), usual);
  for (const typed of ["1 + 2", "1 + 2 +", "1 + 2 + "]) {
    await page.fill(BOX, typed);
    await page.getByRole("button", { name: "and so on" }).click();
    assert.equal(await page.inputValue(BOX), "1 + 2 + ... + ");
  }
});

onPage("on paper, a long number wraps, and the two sides of a line share their baseline", async (page) => {
  await follow(page, link("formula", { text: "100!" }));
  await page.emulateMedia({ media: "print" });
  assert.ok(
    await page.locator(".subject p").evaluate((it) => it.scrollWidth <= it.clientWidth && it.clientHeight > 60),
  );
  await page.emulateMedia({ media: null });
  await follow(page, link("formula", { text: "sum(1/(k(k+1)), k = 1..n) = n/(n+1)", method: "induction" }));
  // Only a real print is cut into pages, which is where the baselines were lost.
  const words = execFileSync("pdftotext", ["-bbox", "-", "-"], { input: await page.pdf(), encoding: "utf8" });
  const bottoms = (/** @type {string} */ word) =>
    [...words.matchAll(new RegExp(`yMax="([\\d.]+)">${word}`, "g"))].map((it) => Number(it[1]));
  assert.ok(bottoms("LHS").length > 1);
  for (const left of bottoms("LHS"))
    assert.ok(
      bottoms("(?:LHS)?=").some((sign) => Math.abs(sign - left) < 1),
      `LHS at ${left}`,
    );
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
