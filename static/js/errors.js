// An error's link leads to its field, and within a list or table to the cell at fault.
import { byId, isVisible, on, unfold } from "./page.js";

function selectCell(box, row, value) {
  const lines = box.value.split("\n");
  const line = lines[row - 1];
  const isOnItsLine = line !== undefined && line.includes(value);
  const lineStart = isOnItsLine ? lines.slice(0, row - 1).reduce((sum, each) => sum + each.length + 1, 0) : 0;
  const start = box.value.indexOf(value, lineStart);
  if (start < 0) return;
  box.setSelectionRange(start, start + (value.length || line?.length || 0));
  box.scrollTop = (box.scrollHeight * start) / box.value.length - box.clientHeight / 2;
}

on("click", ".error-summary a", (link, event) => {
  const control = byId(link.dataset.field);
  if (!control) return;
  event.preventDefault();
  unfold(control);
  const field = control.closest(".field") ?? control;
  field.scrollIntoView({ block: "center" });
  const isTypable = control.matches("input, select, textarea") && isVisible(control);
  (isTypable ? control : field.querySelector("input:not([type=hidden]), button"))?.focus();
  if (isTypable && link.dataset.row) selectCell(control, Number(link.dataset.row), link.dataset.value);
});
