// Chosen files, dropped files and pastes too large for a textarea.
import { byId, form, on, settings, unfold } from "./page.js";
import { attachments } from "./request.js";

const chipOf = (name) => form().querySelector(`[data-attachment="${name}"]`);

/** Tells the rest of the page that a field has wholly new data. */
function announceReplaced(name, isFile = false) {
  byId(name).dispatchEvent(new CustomEvent("replaced", { bubbles: true, detail: { isFile } }));
}

function showChip(name, text) {
  const chip = chipOf(name);
  chip.hidden = !text;
  chip.querySelector("[data-name]").textContent = text;
  chip.querySelectorAll("input").forEach((input) => (input.value = ""));
  unfold(chip);
}

export function showAttachments() {
  for (const [name, file] of attachments) {
    if (!chipOf(name)) continue;
    const size = new Intl.NumberFormat(document.documentElement.lang).format(Math.ceil(file.size / 1000));
    showChip(name, `${file.name} (${size}\u00a0kB)`);
  }
}

async function attach(name, file, isFile) {
  // A copy, because a browser refuses to send a file again once it has changed on the disk.
  const isCopyable = isFile && file.size <= settings().requestBytes;
  attachments.set(name, isCopyable ? new File([await file.arrayBuffer()], file.name) : file);
  showAttachments();
  announceReplaced(name, isFile);
}

export function detach(name) {
  attachments.delete(name);
  showChip(name, "");
  byId(name).focus();
  announceReplaced(name);
}

on("change", "#calculator input[type=file]", (input) => {
  const [file] = input.files;
  if (file) attach(input.name, file, true);
  input.value = "";
});

on("paste", "textarea[data-bulk]", (box, event) => {
  const text = event.clipboardData.getData("text/plain");
  if (text.length <= settings().textareaCharacters) return;
  event.preventDefault();
  const before = box.value.slice(0, box.selectionStart);
  const after = box.value.slice(box.selectionEnd);
  box.value = "";
  attach(box.name, new File([before, text, after], settings().pasted), false);
  chipOf(box.name).querySelector("button").focus();
});

on("dragover", "#calculator:has(input[type=file])", (zone, event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  zone.classList.add("dropping");
});

on("dragleave", "#calculator", (zone) => zone.classList.remove("dropping"));

on("drop", "#calculator:has(input[type=file])", (zone, event) => {
  zone.classList.remove("dropping");
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  const picker = "input[type=file]";
  const input = event.target.closest(".field")?.querySelector(picker) ?? zone.querySelector(picker);
  attach(input.name, file, true);
});
