// Progress, success and failure, each beside the control that was pressed.
import { announce, settings } from "./page.js";

const FEEDBACK_MS = 1600;
const PROGRESS_AFTER_MS = 150;
const ROW = ".result-head, .actions, .table-note, .source-bar, .slider, .chart, .reading-line, .notice, .field, .tiles, .site-header";

function placeBeside(control, element) {
  const row = control.closest(".result-head") ?? control.closest(ROW) ?? control;
  row.after(element);
  return element;
}

const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** A bar that says what a request is waiting for. Quick ones end before it shows. */
export class Progress {
  #bar = create("progress");
  #text = create("span");
  #label = create("label", { className: "progress hint" });
  #timer;

  constructor(control) {
    this.#label.append(this.#bar, this.#text);
    this.#timer = setTimeout(() => placeBeside(control, this.#label), PROGRESS_AFTER_MS);
  }

  uploading(proportion) {
    this.#say(settings().uploading);
    if (proportion) this.#bar.value = proportion;
  }

  calculating() {
    this.#say(settings().working);
  }

  waiting() {
    this.#say(settings().busy);
    announce(settings().busy);
  }

  end() {
    clearTimeout(this.#timer);
    this.#label.remove();
  }

  #say(text) {
    this.#text.textContent = text;
    this.#bar.removeAttribute("value");
  }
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
