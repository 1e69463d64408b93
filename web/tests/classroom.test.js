// The teacher's tabs: working, answers and worksheets.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { answer, drop, follow, link, open, output, PHONE, saved, verdict } from "./browser.js";
import { onPage } from "./session.js";

const QUESTION = "The question, unless";

/** The mark beside each line of the working. */
function marks(/** @type {import("playwright-core").Page} */ page) {
  return page.locator(".margin div").evaluateAll((lines) => lines.map((line) => line.className));
}

onPage("working is marked beside each line, and unfinished work is not red", async (page) => {
  await open(page, "Working");
  await page.getByRole("button", { name: "an equation with a slip" }).click();
  assert.equal(await verdict(page), "flawed");
  assert.deepEqual((await marks(page)).slice(1), ["bad", "good", "good"]);
  await page.fill("#proof-text", "Solve 4(x - 2) = 2x + 6\n4x - 8 = 2x + 6");
  assert.equal(await verdict(page), "right so far");
  assert.equal(await page.locator("[data-view=proof] .bad").count(), 0);
});

onPage(
  "on a phone, the verdict stays in view beside the last line of long working",
  async (page) => {
    const steps = Array.from({ length: 40 }, (_, at) => `x + ${at + 2} = ${at + 6}`);
    await follow(page, link("proof", { text: ["Solve x + 1 = 5", ...steps, "x = 3"].join("\n") }));
    await page.locator(".margin .bad").scrollIntoViewIfNeeded();
    const [strip, box, last] = await Promise.all(
      [".strip.bad", "#proof-text", ".margin .bad"].map((it) => page.locator(it).boundingBox()),
    );
    assert.ok(strip && box && last && box.y < 0 && strip.y >= 0 && strip.y < last.y);
    assert.ok(await page.locator("#proof-text").evaluate((it) => it.scrollHeight <= it.clientHeight + 1));
  },
  { viewport: PHONE },
);

onPage("pasted work stays out of the address and the history, until a link is asked for", async (page) => {
  /** @type {string[]} */
  const addresses = [];
  page.on("framenavigated", (frame) => addresses.push(frame.url()));
  for (const tab of ["Working", "Document", "Answers"]) {
    await open(page, tab);
    await page.locator("textarea[name=text]:visible").fill("Name,Solve 2x = 6\nZelda,3");
    await answer(page);
  }
  await open(page, "Library");
  await open(page, "Answers");
  assert.match(await answer(page), /Zelda/);
  addresses.push(
    ...(await page.locator("nav a").evaluateAll((tabs) => tabs.map((it) => it.getAttribute("href") ?? ""))),
  );
  assert.doesNotMatch(addresses.join(), /Zelda/);

  await page.getByRole("button", { name: "Copy link" }).click();
  const other = await page.context().newPage();
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  assert.match(await answer(other), /Zelda/);
  assert.doesNotMatch(other.url(), /Zelda/);
});

onPage("a dropped sheet is marked and saved", async (page) => {
  const sheet = "pupil;answer\r\nZoë;n(n+1)/2\r\nB;n^2\r\n=1+1;(n^2+n)/2\r\n";
  assert.match(await drop(page, "class.csv", sheet), /Type the question/);
  await page.getByLabel(QUESTION).fill("1 + 2 + ... + n");
  assert.match(await answer(page), /2 right, 1 wrong/);
  assert.match(readFileSync(await saved(page, ".csv"), "utf8"), /Zoë;n\(n\+1\)\/2;right.*B;n\^2;wrong.*'=1\+1/s);
});

onPage("pasted cells are saved in columns, as CSV and as a workbook", async (page) => {
  await follow(page, link("answers", { question: "3 + 4", text: "name\tanswer\nAda\t7\nBo\t8" }));
  assert.match(readFileSync(await saved(page, ".csv"), "utf8"), /^name,answer,mark,why\nAda,7,right,\n/);
  assert.match(await drop(page, "marks.xlsx", readFileSync(await saved(page, ".xlsx"))), /1 right, 1 wrong.*Ada/s);
});

onPage("a doubtful column is offered as a choice", async (page) => {
  assert.match(await follow(page, link("answers", { question: "3 + 4", text: "name,Q1,Q2\nAda,5,7" })), /not clear/);
  await page.getByRole("button", { name: "Q2" }).click();
  assert.match(await answer(page), /1 right, 0 wrong/);
});

onPage(
  "the names and marks of a wide export are in view",
  async (page) => {
    const header = "ID,Start time,Completion time,Email,Name,Last modified time,Answer";
    const row = "1,2026-03-02 09:00:00,2026-03-02 09:05:00,ada.byron@school.example,Ada Byron,2026-03-02 09:05:00,8";
    await follow(page, link("answers", { question: "3 + 4", text: `${header}\n${row}` }));
    for (const text of ["Ada Byron", "wrong"]) {
      const box = await output(page).getByRole("cell", { name: text, exact: true }).boundingBox();
      assert.ok(box && box.x >= 0 && box.x + box.width <= PHONE.width, text);
    }
  },
  { viewport: PHONE },
);

onPage("a quiz is marked whole, by its titles or by a key", async (page) => {
  await open(page, "Answers");
  await page.getByRole("button", { name: "a quiz" }).click();
  assert.match(await answer(page), /Ada3\/3.*Ben0\/3.*hardest first.*not factorised fully.*not sure/s);
  const key = "Q1: Expand 2(a + 1)\nQ2: 3 + 4";
  assert.match(await follow(page, link("answers", { key, text: "Name,Q1,Q2\nAda,2a + 2,8" })), /Ada1\/2/);
});

onPage("a worksheet is made in versions, and printed alone", async (page) => {
  await open(page, "Worksheet");
  await page.getByRole("button", { name: "quadratics" }).click();
  assert.match(await answer(page), /ready to print.*variant 2.*Answer/s);
  await page.getByLabel("Answer key").selectOption("no");
  assert.doesNotMatch(await answer(page), /Answer/);
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator("h1:visible", { hasText: "Quadratics" }).count(), 2);
  assert.equal(await page.locator(".card:visible, textarea:visible").count(), 0);
});
