// Chosen files, dropped files and pastes too large for a textarea.
import { HeldFile } from "./held-file.js";
import { byId, form, on, settings, unfold } from "./page.js";
import { attachments } from "./request.js";

const chipOf = (name) => form().querySelector(`[data-attachment="${name}"]`);

/** Tells the rest of the page that a field has wholly new data. */
function announceReplaced(name, isFile = false) {
  chipOf(name).dispatchEvent(new CustomEvent("replaced", { bubbles: true, detail: { isFile } }));
}

function showChip(name, text) {
  const chip = chipOf(name);
  chip.hidden = !text;
  chip.querySelector("[data-name]").textContent = text;
  chip.querySelector('[name$=".kept"]').value = text ? "browser" : "";
  chip.querySelector('[name$=".name"]').value = "";
  unfold(chip);
}

export function showAttachments() {
  for (const [name, { file }] of attachments) {
    const size = new Intl.NumberFormat(document.documentElement.lang).format(Math.ceil(file.size / 1000));
    showChip(name, `${file.name} (${size}\u00a0kB)`);
  }
}

async function attach(name, file, isFile) {
  // A copy, because a browser refuses to send a file again once it has changed on the disk.
  const isCopyable = isFile && file.size <= settings().requestBytes;
  const copy = isCopyable ? new File([await file.arrayBuffer()], file.name) : file;
  attachments.set(name, new HeldFile(copy, name));
  showAttachments();
  announceReplaced(name, isFile);
}

/** Data that one calculator has made for the next. The page already has their name. */
export function holdMadeFile([name, id, blob]) {
  const file = new File([blob], chipOf(name).querySelector('[name$=".name"]').value);
  attachments.set(name, new HeldFile(file, name, id));
}

export function detach(name) {
  attachments.delete(name);
  showChip(name, "");
  announceReplaced(name);
  const setAside = chipOf(name).closest("#set-aside");
  (setAside ? byId("calculate") : byId(name)).focus();
  setAside?.remove();
}

on("change", "#calculator input[type=file]", (input) => {
  const [file] = input.files;
  if (file) attach(input.name, file, true);
  input.value = "";
});

on("paste", "textarea[data-bulk]", (box, event) => {
  const text = event.clipboardData.getData("text/plain");
  if (text.length + text.split("\n").length <= settings().textareaCharacters) return;
  event.preventDefault();
  const before = box.value.slice(0, box.selectionStart);
  const after = box.value.slice(box.selectionEnd);
  box.value = "";
  attach(box.name, new File([before, text, after], settings().pasted), false);
  chipOf(box.name).querySelector("button").focus();
});

const DROP_ZONE = "html:has(#table-file)";

on("dragover", DROP_ZONE, (zone, event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  zone.classList.add("dropping");
});

on("dragleave", DROP_ZONE, (zone) => zone.classList.remove("dropping"));

on("drop", DROP_ZONE, (zone, event) => {
  zone.classList.remove("dropping");
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  attach(event.target.closest("[data-drop]")?.dataset.drop ?? "table", file, true);
});
