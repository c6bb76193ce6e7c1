// Copying. A table goes to the clipboard with its caption and footnotes, as HTML and as
// tab-separated text, so that it pastes as a table in both a word processor and a spreadsheet.
// A formula goes as plain arithmetic.
import { byId, on, settings } from "./page.js";
import { showSuccess } from "./status.js";

const words = (node) => node.textContent.replace(/[ \n]+/g, " ").trim();

/** A class or column name that starts like a formula must not be run as one. */
const asText = (text) => (/^([=+@]|-(?![\d.,]+($|[\s%])|%))/.test(text) ? `'${text}` : text);

/** A spreadsheet takes only the keyboard's minus for a number's sign. */
const asCell = (text) => asText(text).replace(/^−(?=%?\d)/, "-");

function plainText(node) {
  node.querySelectorAll("[data-not-copied], .copy").forEach((element) => element.remove());
  node.querySelectorAll("math").forEach((formula) => formula.replaceWith(formula.getAttribute("alttext")));
  node.querySelectorAll("p, li, dd, h2, h3, tr, .equation").forEach((block) => block.append("\v"));
  return words(node).split(/\s*\v\s*/).filter(Boolean).join("\n");
}

function contentOf(source) {
  if ("value" in source) return { "text/plain": source.value };
  if (source.dataset.copied) return { "text/plain": source.dataset.copied };
  const clone = source.cloneNode(true);
  if (!source.matches("table, .table-parts")) return { "text/plain": plainText(clone) };
  clone.querySelectorAll("[data-not-copied]").forEach((element) => element.remove());
  clone.querySelectorAll(".best").forEach((best) => (best.parentElement.dataset.best = true));
  clone.querySelectorAll("th, td").forEach((cell) => (cell.textContent = asCell(words(cell))));
  const tables = source.matches("table") ? [clone] : [...clone.querySelectorAll("table")];
  const asLines = (table) => [...table.rows].map((row) => [...row.cells].map(words).join("\t")).join("\n");
  const { caption = "", footnotes = "" } = source.dataset;
  const paragraph = (text) => text && Object.assign(document.createElement("p"), { textContent: asText(text) }).outerHTML;
  return {
    "text/plain": [asText(caption), tables.map(asLines).join("\n\n"), asText(footnotes)].filter(Boolean).join("\n"),
    "text/html": paragraph(caption) + tables.map((table) => ruled(table).outerHTML).join("<br>") + paragraph(footnotes),
  };
}

/** With a paper's three rules. Word processors take them from the cells. */
function ruled(table) {
  const rule = "1px solid black";
  table.style.borderCollapse = "collapse";
  for (const cell of table.querySelectorAll("th, td")) {
    Object.assign(cell.style, { padding: "2px 6px", textAlign: cell.cellIndex ? "center" : "left" });
    if (cell.closest("thead")) Object.assign(cell.style, { borderTop: rule, borderBottom: rule });
    else cell.style.fontWeight = cell.dataset.best ? "bold" : "normal";
  }
  for (const cell of table.rows[table.rows.length - 1].cells) cell.style.borderBottom = rule;
  return table;
}

/** The copy command also works in a sandboxed frame and over plain HTTP; the newer API does not. */
function copy(content, button) {
  const fill = (event) => {
    event.preventDefault();
    Object.entries(content).forEach(([type, text]) => event.clipboardData.setData(type, text));
  };
  // Older versions of Safari ignore the command while nothing is selected.
  const selected = Object.assign(document.createElement("span"), { className: "visually-hidden", textContent: "." });
  button.after(selected);
  getSelection().selectAllChildren(selected);
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  selected.remove();
  return isCopied;
}

on("click", "[data-copy-from]", (button) => {
  const isCopied = copy(contentOf(byId(button.dataset.copyFrom)), button);
  showSuccess(button, settings()[isCopied ? "copied" : "notCopied"]);
});

// A selection that touches a formula: left alone, its numerator and denominator would run together.
document.addEventListener("copy", (event) => {
  const selection = getSelection();
  if (selection.isCollapsed) return;
  const range = selection.getRangeAt(0).cloneRange();
  const around = range.commonAncestorContainer.parentElement?.closest("math");
  if (around || range.commonAncestorContainer.localName === "math") range.selectNode(around ?? range.commonAncestorContainer);
  const selected = range.cloneContents();
  if (!selected.querySelector("math")) return;
  event.preventDefault();
  event.clipboardData.setData("text/plain", plainText(selected));
});
