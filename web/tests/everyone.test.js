// What holds for every view: hostile text stays text, and the page suits a keyboard, a screen reader and a phone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { answer, drop, follow, link, output, PAGE, PHONE, verdict } from "./browser.js";
import { onPage } from "./session.js";

const HOSTILE = `"'></textarea></math><img src=x onerror=alert(1) class=planted><script class=planted>alert(2)</script>`;

// axe takes a table's header for empty if it holds only MathML.
const AXE_OPTIONS = { preload: false, rules: { "empty-table-header": { enabled: false } } };

const TOUR = [
  link("formula", { text: "1 + 8 + 27 + ... + n^3 = n^2(n+1)^2/4", language: "fr" }),
  link("formula", { text: "1 + 2 + ... + n = n^2", language: "en" }),
  link("formula", { text: "Solve x^2 - 5x + 6 = 0" }),
  link("formula", { text: "1 + (2" }),
  link("sequence", { text: "1 5 14 30 55 91 140 204 285 385" }),
  link("proof", { text: "Prove that (x+1)^2 = x^2 + 2x + 1\n(x+1)^2 = x^2 + 1" }),
  link("document", { text: "We have $2 + 2 = 5$ and $1 + 1 = 2$." }),
  link("answers", { question: "1 + 2 + ... + n", text: "pupil,answer\nA,n^2\nB,n(n+1)/2" }),
  link("answers", { text: "Name,Solve 2x = 6,Expand 2(a + 1)\nAda,3,2a + 1\nBo,what,2a + 1" }),
  link("worksheet", { text: "title: Sums\nfind: 1 + 2 + ... + n" }),
  link("library"),
  link("board"),
  link("polyominoes"),
  link("polyominoes", { cells: "4", piece: "23" }),
];

/** Fails unless the hostile text is on show as text, and made no element. */
async function assertInert(/** @type {import("playwright-core").Page} */ page) {
  assert.match(await answer(page), /<img src=x/);
  assert.equal(await page.locator(".planted, img").count(), 0);
}

onPage("markup in a link stays text", async (page) => {
  const links = [
    link("formula", { text: HOSTILE, method: HOSTILE, language: HOSTILE }),
    link("sequence", { text: HOSTILE, from: HOSTILE }),
    link("proof", { text: `Prove that 1 + 1 = 2\n1 + 1 = 3 ${HOSTILE}` }),
    link("answers", { question: HOSTILE, text: "answer\n1" }),
    link("answers", { question: "1 + 1", column: HOSTILE, text: "answer\n1" }),
  ];
  for (const address of links) {
    await follow(page, address);
    await assertInert(page);
  }
});

onPage("markup in a file, or in its name, stays text", async (page) => {
  await drop(page, `${HOSTILE}.md`, "We have $2 + 2 = 5$.");
  await assertInert(page);
  await drop(page, `${HOSTILE}.sissa`, `2 + 2 = 5\n${HOSTILE}`);
  await assertInert(page);
  await follow(page, link("answers", { question: "1 + 1", column: "2", text: "pupil,answer\nA,2" }));
  const cell = `"${HOSTILE.replaceAll('"', '""')}"`;
  await drop(page, "class.csv", `${cell},answer\n${cell},2\nB,${cell}\n`);
  await assertInert(page);
});

onPage("a mangled link falls back on the usual state", async (page) => {
  for (const view of ["constructor", "%E0%A4%A", "]"]) {
    await follow(page, `${PAGE}#${view}?method=%`);
    assert.equal(await verdict(page), "proved");
  }
  assert.match(await follow(page, link("board", { rows: "1e9", columns: HOSTILE, size: "-3" })), /of size 1/);
  assert.match(await follow(page, link("polyominoes", { cells: "99", piece: HOSTILE })), /12 polyominoes/);
});

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  const viewport = colorScheme === "light" ? PHONE : { width: 1200, height: 800 };
  onPage(
    `every view passes axe and fits a ${colorScheme} screen ${viewport.width} wide`,
    async (page) => {
      await page.evaluate(axe.source);
      for (const address of TOUR) {
        await follow(page, address);
        /** @type {axe.AxeResults} */
        const { violations } = await page.evaluate(`axe.run(${JSON.stringify(AXE_OPTIONS)})`);
        const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
        assert.deepEqual(found, [], address);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), address);
      }
    },
    { colorScheme, viewport },
  );
}

onPage("the keyboard alone changes the view and types into it", async (page) => {
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.locator("[data-view=sequence] h1:focus").waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.type("2 4 8 16 32");
  assert.equal(await verdict(page), "conjecture");
  assert.ok(await output(page).locator("math").first().isVisible());
});

onPage("the keyboard alone marks a quiz and saves it", async (page) => {
  /** Presses Tab as far as the control with these words, and then Enter. */
  const press = async (/** @type {string} */ words) => {
    for (let presses = 0; (await page.evaluate(() => document.activeElement?.textContent)) !== words; presses++) {
      assert.ok(presses < 30, `${words} cannot be reached`);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  };
  await press("Answers");
  await page.locator("[data-view=answers] h1:focus").waitFor();
  await press("a quiz");
  await answer(page);
  const saving = page.waitForEvent("download");
  await press("Save as .xlsx");
  assert.equal((await saving).suggestedFilename(), "marks.xlsx");
});

test("the page is under 2.4 MB compressed", () => {
  assert.ok(gzipSync(readFileSync(new URL(PAGE))).length < 2_400_000);
});
