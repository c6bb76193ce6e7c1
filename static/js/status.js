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

function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** A bar that says what a request is waiting for. Quick ones end before it shows. */
export class Progress {
  #bar = create("progress");
  #text = create("span");
  #label = create("label", { className: "progress hint" });
  #control;
  #timer;

  constructor(control) {
    this.#control = control;
    this.#label.append(this.#bar, this.#text);
    this.#timer = setTimeout(() => {
      placeBeside(control, this.#label);
      this.#reveal();
    }, PROGRESS_AFTER_MS);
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
    this.#reveal();
    announce(settings().busy);
  }

  end() {
    clearTimeout(this.#timer);
    this.#label.remove();
  }

  /** Only for someone whose attention is still on the control. */
  #reveal() {
    const isTyping = document.activeElement.matches("textarea, [type=text]");
    if (!isTyping && isOnScreen(this.#control)) this.#label.scrollIntoView({ block: "nearest" });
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
