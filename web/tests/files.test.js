// Files that are dropped or chosen, and what becomes of the text and the results that were there before.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { answer, drop, dropAll, follow, link, open, output, verdict } from "./browser.js";
import { onPage } from "./session.js";

const folder = mkdtempSync(join(tmpdir(), "sissa-"));
after(() => rmSync(folder, { recursive: true }));

const PHOTO = Buffer.from([0xff, 0xd8, 0xff, 0xe0, 0, 0x10, 0x4a, 0x46, 0x49, 0x46, 0, 1, 1, 0, 0, 1, 0, 1, 0, 0]);

/** A document of so many true sums. */
function sums(/** @type {number} */ count) {
  return Array.from({ length: count }, (_, at) => `We have $${at + 2} + 1 = ${at + 3}$.`).join("\n\n");
}

onPage("a document is checked, whether pasted or dropped", async (page) => {
  await open(page, "Document");
  await page.getByRole("button", { name: "a handout" }).click();
  assert.match(await answer(page), /2 proved, 1 refuted/);
  await open(page, "Solve");
  const text = "\\begin{document}\nWe have $2 + 2 = 4$.\n\nHence $3 \\times 4 = 13$.\n\\end{document}\n";
  assert.match(await drop(page, "Notes.TEX", text), /1 proved, 1 refuted.*Notes\.TEX:4/s);
  await page.locator("summary", { hasText: "1 proved" }).click();
  await page.getByText("Notes.TEX:2").waitFor();
});

onPage("files that are dropped together are all checked, and one that is bad loses no other", async (page) => {
  const files = {
    "one.md": "We have $2 + 2 = 4$.",
    "two.md": "We have $2 + 3 = 6$.",
    "three.docx": "PK",
    "scan.pdf": "%PDF",
  };
  assert.match(await dropAll(page, files), /1 proved, 1 refuted, 1 error.*\.pdf.*two\.md:1.*three\.docx is damaged/s);
  assert.equal(await page.locator(".card.bad").count(), 1);
});

onPage("a folder is one book, whose chapters have its macros", async (page) => {
  mkdirSync(join(folder, "book/parts"), { recursive: true });
  const main =
    "\\documentclass{book}\n\\newcommand{\\dozen}{12}\n\\begin{document}\n\\input{parts/one}\n\\end{document}\n";
  writeFileSync(join(folder, "book/main.tex"), main);
  writeFileSync(join(folder, "book/parts/one.tex"), "We have $\\dozen + 1 = 14$.\n");
  await open(page, "Document");
  await page.getByLabel("Choose a folder").setInputFiles(join(folder, "book"));
  assert.match(await answer(page), /^\s*1 refuted.*parts\/one\.tex:1/s);
});

onPage("a file that is mended and chosen again gets its new result", async (page) => {
  const path = join(folder, "notes.md");
  await open(page, "Document");
  for (const [sum, result] of [
    [5, /1 refuted/],
    [4, /1 proved/],
  ]) {
    writeFileSync(path, `We have $2 + 2 = ${sum}$.`);
    await page.getByLabel("Choose files").setInputFiles(path);
    assert.match(await answer(page), /** @type {RegExp} */ (result));
    // A browser tells of a choice only if it differs from what the field holds.
    assert.equal(await page.getByLabel("Choose files").inputValue(), "");
  }
});

onPage("a long check shows its progress in place of the last result, and can be stopped", async (page) => {
  await drop(page, "small.md", "We have $2 + 2 = 4$.");
  const slow = Array.from({ length: 3000 }, (_, at) => `sum(k^6, k = 1..n) >= n^6 - ${at}`).join("\n");
  await page
    .getByLabel("Choose files")
    .setInputFiles({ name: "slow.sissa", mimeType: "text/plain", buffer: Buffer.from(slow) });
  await output(page)
    .getByText(/\d of 3,000/)
    .waitFor();
  assert.doesNotMatch((await output(page).textContent()) ?? "", /proved/);
  const ended = page.workers()[0]?.waitForEvent("close");
  await page.getByRole("button", { name: "Stop" }).click();
  assert.match(await answer(page), /Stopped/);
  assert.ok(await ended);
  assert.match(await drop(page, "small.md", "We have $2 + 2 = 5$."), /1 refuted/);
});

onPage("a long list opens a part at a time, and stays while another tab is on show", async (page) => {
  await drop(page, "long.md", sums(250));
  await page.locator("summary", { hasText: "250 proved" }).click();
  await page.getByRole("button", { name: "Show more" }).click();
  assert.equal(await output(page).locator(".entry").count(), 200);
  await open(page, "Board");
  await open(page, "Document");
  await answer(page);
  assert.equal(await output(page).locator(".entry").count(), 200);
});

onPage("a file that cannot be checked is refused by name, in plain words", async (page) => {
  assert.match(await drop(page, "scan.pdf", "%PDF-1.7"), /scan\.pdf is not a kind of document/);
  assert.match(await drop(page, "broken.docx", "PK"), /broken\.docx is damaged.*save it again/s);
  assert.match(await drop(page, "empty.docx", ""), /empty\.docx is empty/);
  const huge = { name: "huge.tex", mimeType: "text/plain", buffer: Buffer.alloc(33 << 20) };
  await page.getByLabel("Choose files").setInputFiles(huge);
  assert.match(await answer(page), /huge\.tex is larger than 32 MB/);
});

onPage("typed working outlives an empty file and a photo, and gives way to a file of text", async (page) => {
  const text = "Solve 3x + 5 = 20\n3x = 15\nx = 5";
  await follow(page, link("proof", { text }));
  assert.match(await drop(page, "empty.txt", ""), /empty\.txt is empty/);
  assert.match(await drop(page, "page.jpg", PHOTO), /page\.jpg is not a text file/);
  assert.equal(await page.inputValue("#proof-text"), text);
  const other = text.replace("15", "25");
  await drop(page, "homework.txt", Buffer.from(`\ufeff${other}`, "utf16le"));
  assert.equal(await verdict(page), "flawed");
  assert.equal(await page.inputValue("#proof-text"), other);
});
