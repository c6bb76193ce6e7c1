// Progress, success and failure, each beside the control that was pressed.
import { announce, settings } from "./page.js";

const FEEDBACK_MS = 1600;
const ROW = ".result-head, .actions, .table-note, .source-bar, .slider, .chart, .reading-line, .notice, .field, .tiles, .site-header";

function placeBeside(control, element) {
  const row = control.closest(".result-head") ?? control.closest(ROW) ?? control;
  row.after(element);
  return element;
}

const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

export function showProgress(control) {
  const bar = create("progress", { className: "progress" });
  bar.setAttribute("aria-label", settings().working);
  return placeBeside(control, bar);
}

export function clearFailure() {
  document.getElementById("failure")?.remove();
}

export function showFailure(control, text) {
  clearFailure();
  const notice = create("p", { id: "failure", className: "notice warning", textContent: text });
  notice.setAttribute("role", "alert");
  placeBeside(control, notice).scrollIntoView({ block: "nearest" });
}

export function showSuccess(control, text) {
  control.dataset.feedback = text;
  announce(text);
  setTimeout(() => delete control.dataset.feedback, FEEDBACK_MS);
}
