import assert from "node:assert/strict";
import { answer, follow, link, output, PHONE, verdict } from "./browser.js";
import { onPage } from "./session.js";

onPage("terms are fitted, from any first n", async (page) => {
  await follow(page, link("sequence", { text: "1 4 9 16 25 36" }));
  assert.equal(await verdict(page), "conjecture");
  assert.match(await answer(page), /predicts 49/);
  await page.getByLabel("First n").fill("0");
  await answer(page);
  assert.match((await output(page).locator(".subject").textContent()) ?? "", /\(n\+1\)2.*n≥0/);
});

onPage("a mistyped term is the headline", async (page) => {
  await follow(page, link("sequence", { text: "1 4 9 166 25 36" }));
  assert.match(await output(page).locator(".subject").innerText(), /166.*mistyped/s);
});

onPage("the library is searched, and a formula opens with its proof", async (page) => {
  await follow(page, link("library"));
  assert.match(await follow(page, link("library", { search: "no such words" })), /No formula/);
  await page.getByRole("searchbox").fill("Squares board");
  await output(page).locator(".formulas a").first().click();
  await page.locator("#formula-text").waitFor();
  assert.equal(await verdict(page), "proved");
});

onPage("the library knows other words for a thing, and Back returns to the same place", async (page) => {
  for (const search of ["geometric progression", "n²"]) {
    assert.match(await follow(page, link("library", { search })), /^\d+ formulas/, search);
  }
  await follow(page, link("library"));
  await output(page).locator("summary").last().click();
  const entry = output(page).locator(".formulas a", { hasText: "Fermat numbers" });
  await entry.scrollIntoViewIfNeeded();
  const place = await entry.boundingBox();
  await entry.click();
  await page.locator("#formula-text").waitFor();
  await page.goBack();
  await entry.waitFor();
  assert.deepEqual(await entry.boundingBox(), place);
});

onPage(
  "on a phone, a tap moves the square, and tabs in large type stay apart",
  async (page) => {
    await follow(page, link("board"));
    await page.locator(".chessboard svg").tap({ position: { x: 100, y: 100 } });
    assert.equal(await page.locator(".lit").getAttribute("transform"), "translate(2 2)");
    await page.evaluate(() => document.documentElement.style.setProperty("font-size", "200%"));
    const fits = (/** @type {Element} */ tab) =>
      tab.scrollWidth <= tab.clientWidth && tab.getBoundingClientRect().right <= innerWidth;
    for (const tab of await page.locator("nav a").all()) assert.ok(await tab.evaluate(fits));
  },
  { viewport: PHONE, hasTouch: true },
);

onPage("the squares of a board light up by size", async (page) => {
  assert.match(await follow(page, link("board")), /6 × 6 = 36 squares of size 3.*204/s);
  await page.getByRole("slider", { name: "Size" }).press("ArrowRight");
  assert.match(await answer(page), /25 squares of size 4/);
  assert.equal(await page.locator(".chessboard circle").count(), 25);
  assert.equal(await page.locator(".chosen td").first().textContent(), "4");
  await page.getByRole("button", { name: "Next" }).click();
  assert.equal(await page.locator(".lit").getAttribute("transform"), "translate(1 0)");
  await page.getByRole("button", { name: "Play" }).click();
  await page.waitForFunction(() => document.querySelectorAll(".counted").length > 3);

  assert.match(await follow(page, link("board", { rows: "3", columns: "5", size: "99" })), /3 squares of size 3.*26/s);
  await page.getByRole("link", { name: "Prove it for any board" }).click();
  await page.locator("#formula-text").waitFor();
  assert.equal(await verdict(page), "proved");
});

onPage("the gallery draws every piece, and one opens with its placements", async (page) => {
  assert.match(await follow(page, link("polyominoes")), /12 polyominoes \(18 .* 63 /);
  await page.getByRole("combobox", { name: "Cells" }).selectOption("6");
  await answer(page);
  assert.equal(await page.locator(".gallery svg").count(), 35);
  await page.getByRole("link", { name: /^63:/ }).press("Enter");
  await page.getByText(/has 2 orientations/).waitFor();
  await page.keyboard.press("Enter");
  await page.locator(".gallery").waitFor();
});
