// Calculates in place: sends the form and swaps in the errors and the outcome that come back.
import { announce, byId, form, parse, settings, unfold } from "./page.js";
import { explain, formData, send } from "./request.js";

let shownInputs = null;
let hasChanged = false;

/** The inputs of the result on the page, whatever has been typed since. */
export function inputsOfResult() {
  const copy = new FormData();
  for (const [name, value] of shownInputs ?? formData()) copy.append(name, value);
  return copy;
}

export function rememberInputs() {
  shownInputs = formData();
  hasChanged = false;
}

export function markChanged() {
  hasChanged = true;
  byId("stale").hidden = !byId("result") || byId("auto-calculate").checked;
}

/** In a field that holds a list, this adds the value, or takes it out if it is there. */
export function setField(name, value) {
  const controls = [...form().querySelectorAll(`[name="${name}"]`)];
  if (settings().listFields.includes(name)) {
    const same = controls.find((control) => control.value === value);
    if (same) return same.remove();
  } else if (controls.length) {
    return controls.forEach((control) => (control.value = value));
  }
  const answer = Object.assign(document.createElement("input"), { type: "hidden", name, value });
  answer.dataset.answer = name;
  byId("submission").prepend(answer);
}

/** `quietly` leaves focus and scrolling alone, for someone who is still typing. */
export async function calculate({ quietly = false, action = null } = {}) {
  const data = action ? inputsOfResult() : formData();
  if (action) data.set("action", action);
  else hasChanged = false;
  data.set("fragment", "1");
  const reply = await send(form().getAttribute("action"), data);
  if (!reply) return;
  const parsed = parse(reply.body);
  if (!parsed.getElementById("submission")) return explain(parsed);

  const focused = document.activeElement;
  const wasInResult = byId("result")?.contains(focused);
  swap(parsed, quietly);
  // The new outcome may hold answers that the request did not, such as the columns picked.
  shownInputs = hasChanged ? data : formData();
  ["action", "fragment"].forEach((name) => shownInputs.delete(name));
  byId("stale").hidden = !hasChanged || !byId("result") || byId("auto-calculate").checked;
  byId("calculate").textContent = settings()[byId("result") ? "recalculate" : "calculate"];
  announce(form().querySelector("[data-announce]")?.dataset.announce ?? errorText());
  if (!quietly) moveFocus(wasInResult ? focused.id : null);
}

function swap(parsed, quietly) {
  for (const fold of byId("submission").querySelectorAll("details[open]:not(#columns)")) {
    parsed.getElementById(fold.id)?.setAttribute("open", "");
  }
  for (const id of ["errors", "submission"]) byId(id).replaceWith(parsed.getElementById(id));
  for (const message of form().querySelectorAll(".field-error")) {
    const name = message.id.replace(/-error$/, "");
    const error = byId("errors").querySelector(`[data-field="${name}"]`);
    message.textContent = error?.textContent ?? "";
    byId(name).ariaInvalid = error ? "true" : null;
    if (error) unfold(message);
  }
  // A summary above the fields would push them away from under the typing hand.
  byId("errors").hidden = quietly && Boolean(form().querySelector(".field-error:not(:empty)"));
}

const errorText = () => byId("errors").textContent.trim();

function moveFocus(idBefore) {
  const urgent = form().querySelector("[data-takes-focus]");
  const same = idBefore ? byId(idBefore) : null;
  if (urgent) return urgent.focus();
  if (same?.checkVisibility()) return same.focus({ preventScroll: true });
  const result = byId("result");
  result.focus({ preventScroll: true });
  const { top } = result.getBoundingClientRect();
  if (idBefore === null && (top < 0 || top > innerHeight / 2)) result.scrollIntoView();
}

rememberInputs();
