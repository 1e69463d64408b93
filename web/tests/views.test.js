import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { answer, drop, follow, link, output, verdict } from "./browser.js";
import { onPage } from "./session.js";

onPage("terms are fitted, from any first n", async (page) => {
  await follow(page, link("sequence", { text: "1 4 9 16 25 36" }));
  assert.equal(await verdict(page), "conjecture");
  assert.match(await answer(page), /predicts 49/);
  await page.getByLabel("First n").fill("0");
  await answer(page);
  assert.match((await output(page).locator(".subject").textContent()) ?? "", /\(n\+1\)2.*n≥0/);
});

onPage("a proof is marked, whether typed or dropped as UTF-16", async (page) => {
  await page.getByRole("link", { name: "Proof" }).click();
  await page.getByRole("button", { name: "one with a slip" }).click();
  assert.match(await answer(page), /first bad line is line 5/);
  const mended = (await page.inputValue("#proof-text")).replace("3k + 1", "3k + 2");
  await drop(page, "homework.txt", Buffer.from(`\ufeff${mended}`, "utf16le"));
  assert.equal(await verdict(page), "sound");
  assert.equal(await page.inputValue("#proof-text"), mended);
});

onPage("a document is checked, whether pasted or dropped", async (page) => {
  await page.getByRole("link", { name: "Document" }).click();
  await page.getByRole("button", { name: "a handout" }).click();
  assert.match(await answer(page), /2 proved, 1 refuted/);
  await page.getByRole("link", { name: "Formula" }).click();
  await page.locator("#formula-text").waitFor();
  const text = "\\begin{document}\nWe have $2 + 2 = 4$.\n\nHence $3 \\times 4 = 13$.\n\\end{document}\n";
  assert.match(await drop(page, "Notes.TEX", text), /1 proved, 1 refuted.*Notes\.TEX:4/s);
  await page.locator("summary", { hasText: "1 proved" }).click();
  await page.getByText("Notes.TEX:2").waitFor();
});

onPage("a file that cannot be checked is refused by name", async (page) => {
  assert.match(await drop(page, "scan.pdf", "%PDF-1.7"), /scan\.pdf is not a kind of document/);
  assert.match(await drop(page, "broken.docx", "PK"), /broken\.docx: not a readable Word file/);
  const huge = { name: "huge.tex", mimeType: "text/plain", buffer: Buffer.alloc(33 << 20) };
  await page.locator("[type=file]:visible").setInputFiles(huge);
  assert.match(await answer(page), /huge\.tex is larger than 32 MB/);
});

onPage("a class's sheet is marked and saved, and stays out of the link", async (page) => {
  const sheet = "pupil;answer\r\nZoë;n(n+1)/2\r\nB;n^2\r\n=1+1;(n^2+n)/2\r\n";
  assert.match(await drop(page, "class.csv", sheet), /type the question/);
  await page.getByLabel("What the class had to work out").fill("1 + 2 + ... + n");
  assert.match(await answer(page), /2 right, 1 wrong/);
  assert.doesNotMatch(page.url(), /pupil/);
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save the marks" }).click();
  assert.match(readFileSync(await (await saving).path(), "utf8"), /Zoë;n\(n\+1\)\/2;right.*B;n\^2;wrong.*'=1\+1/s);
});

onPage("the library is searched, and a formula opens with its proof", async (page) => {
  await follow(page, link("library"));
  assert.match(await follow(page, link("library", { search: "no such words" })), /No formula/);
  await page.getByRole("searchbox").fill("Squares board");
  await output(page).locator(".formulas a").first().click();
  await page.locator("#formula-text").waitFor();
  assert.equal(await verdict(page), "proved");
});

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
  await page.getByText(/has 6 cells.*2 orientations/).waitFor();
  await page.keyboard.press("Enter");
  await page.locator(".gallery").waitFor();
});
