// LibreOffice writes the files that the page reads, and opens the one that it saves.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { drop, open, saved, verdict } from "./browser.js";
import { onPage } from "./session.js";

const folder = mkdtempSync(join(tmpdir(), "sissa-"));
after(() => rmSync(folder, { recursive: true }));

const NAMESPACES = ["office", "table", "text", "style"].map(
  (it) => `xmlns:${it}="urn:oasis:names:tc:opendocument:xmlns:${it}:1.0"`,
);

/** A flat OpenDocument file, in which the style `up` raises text. */
function flat(/** @type {string} */ kind, /** @type {string} */ body) {
  const raised = `<style:style style:name="up" style:family="text"><style:text-properties style:text-position="super 58%"/></style:style>`;
  return `<?xml version="1.0" encoding="UTF-8"?>
    <office:document ${NAMESPACES.join(" ")} office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.${kind}">
    <office:automatic-styles>${raised}</office:automatic-styles><office:body><office:${kind}>${body}</office:${kind}></office:body></office:document>`;
}

function row(/** @type {(string | number)[]} */ cells) {
  const type = (/** @type {string | number} */ cell) =>
    typeof cell === "number" ? `"float" office:value="${cell}"` : `"string"`;
  const written = cells.map(
    (cell) => `<table:table-cell office:value-type=${type(cell)}><text:p>${cell}</text:p></table:table-cell>`,
  );
  return `<table:table-row>${written.join("")}</table:table-row>`;
}

/** Converts a file of the folder, and gives the bytes of the result. */
function convert(/** @type {string} */ name, /** @type {string} */ filter) {
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, "profile"))}`;
  execFileSync("soffice", [profile, "--headless", "--convert-to", filter, name], { cwd: folder, stdio: "ignore" });
  return readFileSync(join(folder, name.replace(/\w+$/, filter.replace(/:.*/, ""))));
}

onPage("workbooks from LibreOffice are marked, and it opens the marks", async (page) => {
  const square = '<text:span text:style-name="up">2</text:span>';
  const rows = [
    ["Name", "Age", "Expand x(x + 3)", "Work out 6 × 7"],
    ["Zoë", 14, `x${square} + 3x`, 42],
    ["Bo", 13.5, "2x + 3", 42],
  ];
  writeFileSync(
    join(folder, "quiz.fods"),
    flat("spreadsheet", `<table:table table:name="9A">${rows.map(row).join("")}</table:table>`),
  );
  assert.match(await drop(page, "quiz.xls", convert("quiz.fods", "xls")), /2 right, 1 wrong, 1 to review.*x2 \+ 3x/s);
  for (const ending of ["ods", "xlsx"]) {
    assert.match(await drop(page, `quiz.${ending}`, convert("quiz.fods", ending)), /Zoë2\/2.*Bo1\/2/s, ending);
  }
  copyFileSync(await saved(page, ".xlsx"), join(folder, "marks.xlsx"));
  // With these options text is quoted, and numbers are not.
  const cells = convert("marks.xlsx", "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,true").toString();
  assert.match(cells, /\n"Zoë",14,"x² \+ 3x",42,2,0,"right",.*\n"Bo",13\.5,"2x \+ 3",42,1,0,"wrong",/);
});

onPage("a Word file from LibreOffice is checked as a document, and marked as working", async (page) => {
  const lines = [
    "Solve 2x + 1 = 9",
    "2x = 8",
    "x = 4",
    'Check: 2<text:span text:style-name="up">3</text:span> + 1 = 10',
  ];
  writeFileSync(join(folder, "work.fodt"), flat("text", lines.map((line) => `<text:p>${line}</text:p>`).join("")));
  const bytes = convert("work.fodt", "docx");
  assert.match(await drop(page, "work.docx", bytes), /1 refuted/);
  await open(page, "Working");
  await drop(page, "work.docx", bytes);
  assert.match(await page.inputValue("#proof-text"), /^Solve 2x \+ 1 = 9\n+2x = 8/);
  assert.equal(await verdict(page), "flawed");
});
