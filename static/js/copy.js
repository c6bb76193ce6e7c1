// Copy buttons. A table goes to the clipboard as HTML and as tab-separated text, so that it
// pastes as a table in both a word processor and a spreadsheet.
import { announce, byId, on, settings } from "./page.js";

const FEEDBACK_MS = 1600;

const words = (element) => element.textContent.replace(/[ \n]+/g, " ").trim();

/** A class or column name that starts like a formula must not be run as one. */
const asText = (text) => (/^([=+@]|-(?![\d.,]+($|[\s%])|%))/.test(text) ? `'${text}` : text);

function contentOf(source) {
  if ("value" in source) return { "text/plain": source.value };
  if (source.tagName !== "TABLE") return { "text/plain": words(source) };
  const table = source.cloneNode(true);
  table.querySelectorAll("[data-not-copied]").forEach((element) => element.remove());
  table.querySelectorAll("th, td").forEach((cell) => (cell.textContent = asText(words(cell))));
  const lines = [...table.rows].map((row) => [...row.cells].map(words).join("\t"));
  return { "text/plain": lines.join("\n"), "text/html": table.outerHTML };
}

/** The copy command also works in a sandboxed frame and over plain HTTP; the newer API does not. */
function copy(content) {
  const fill = (event) => {
    event.preventDefault();
    Object.entries(content).forEach(([type, text]) => event.clipboardData.setData(type, text));
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isCopied;
}

on("click", "[data-copy-from]", (button) => {
  const isCopied = copy(contentOf(byId(button.dataset.copyFrom)));
  button.dataset.feedback = settings()[isCopied ? "copied" : "notCopied"];
  announce(button.dataset.feedback);
  setTimeout(() => delete button.dataset.feedback, FEEDBACK_MS);
});
