import assert from "node:assert/strict";
import { answer, follow, link, open, output, PAGE, verdict } from "./browser.js";
import { onPage } from "./session.js";

/** Words that would give away a sentence left in English. */
const ENGLISH = /\b(the|and|for|with|is|of|not|your|this|proved|refuted|unknown)\b/i;

onPage("the language is kept from one visit to the next", async (page) => {
  await page.getByLabel("Language").selectOption("fr");
  assert.equal(await verdict(page), "démontré");
  const later = await page.context().newPage();
  await later.goto(PAGE);
  assert.equal(await verdict(later), "démontré");
  assert.match(await later.title(), /Résoudre/);
  await later.getByLabel("Langue").selectOption("en");
  assert.equal(await verdict(later), "proved");
  assert.match(await later.locator("nav").innerText(), /Solve/);
});

onPage(
  "in a French browser every tab and every example is in French, and is answered",
  async (page) => {
    await page.evaluate(() => {
      for (const hidden of document.querySelectorAll("form details")) hidden.setAttribute("open", "");
    });
    for (const tab of await page.locator("nav a").allInnerTexts()) {
      await open(page, tab);
      assert.doesNotMatch(await page.locator("body").innerText(), ENGLISH, tab);
      for (const example of await page.locator("[data-view]:not([hidden]) [data-text]").all()) {
        await example.dispatchEvent("click");
        await answer(page);
        const name = (await example.textContent()) ?? "";
        assert.doesNotMatch(await output(page).innerText(), ENGLISH, name);
        assert.equal(await output(page).locator(".fault").count(), 0, name);
      }
    }
    assert.doesNotMatch(await follow(page, link("polyominoes", { cells: "4", piece: "23" })), ENGLISH);
  },
  { locale: "fr-FR" },
);
