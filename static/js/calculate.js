// Calculates in place: sends the form and swaps in the errors and the outcome that come back.
import { leaveLink } from "./history.js";
import { announce, byId, form, isVisible, parse, settings, unfold } from "./page.js";
import { attachments, explain, formData, send } from "./request.js";
import { markStale } from "./staleness.js";
import { carryOver, resumeTyping, watchControls } from "./typed-meanwhile.js";

let edits = 0;
// A one-click answer is in no control until its reply has come, so the next request would lose it.
let answerUnderWay = null;

export function noteEdit() {
  edits += 1;
  leaveLink();
}

/**
 * `control` is where progress and failure show. `quietly` leaves focus and scrolling alone, for
 * someone who is still typing.
 */
export async function calculate(control, { pressed = control, quietly = false } = {}) {
  const isAnswer = pressed?.name === "set";
  // Another answer to the same question, or another place on a chart, replaces the first.
  const isNextStep = Boolean(control.id) || !isAnswer;
  while (isNextStep && answerUnderWay && answerUnderWay.id !== control.id) {
    if (!(await answerUnderWay.isShown)) return;
    const successor = byId(control.id) ?? byId("calculate");
    if (pressed === control) pressed = successor;
    control = successor;
  }
  if (isAnswer) noteEdit();
  const step = { id: control.id };
  step.isShown = exchange(control, pressed, quietly).finally(() => {
    if (answerUnderWay === step) answerUnderWay = null;
  });
  answerUnderWay = isAnswer ? step : null;
}

export const answersShown = () => answerUnderWay?.isShown;

async function exchange(control, pressed, quietly) {
  const data = formData(pressed);
  const [editsWhenSent, changedSince] = [edits, watchControls()];
  data.set("fragment", "1");
  const reply = await send(form().getAttribute("action"), data, control);
  const parsed = reply && parse(reply.body);
  if (!parsed?.getElementById("outcome")) {
    if (parsed) explain(parsed, control);
    if (byId("failure") && byId("result")?.matches(".stale")) markStale();
    return false;
  }
  const [focused, oldOutcome, changed] = [document.activeElement, byId("outcome"), changedSince()];
  const isTyping = quietly || changed.includes(focused);
  const focusedId = byId("result")?.contains(focused) ? focused.id : null;
  swap(parsed, isTyping);
  carryOver(changed, oldOutcome);
  followServer(data);
  if (edits !== editsWhenSent) markStale();
  if (byId("calculate")) byId("calculate").textContent = settings()[byId("result") ? "recalculate" : "calculate"];
  announce(form().querySelector("[data-announce]")?.dataset.announce ?? byId("errors").textContent.trim());
  if (isTyping) resumeTyping(focused);
  else moveFocus(focusedId);
  return true;
}

function swap(parsed, quietly) {
  const kept = quietly ? "details[open]" : "details[open]:not([id$=columns])";
  for (const fold of byId("outcome").querySelectorAll(kept)) {
    parsed.getElementById(fold.id)?.setAttribute("open", "");
  }
  for (const id of ["errors", "outcome"]) byId(id).replaceWith(parsed.getElementById(id));
  for (const message of form().querySelectorAll(".field-error")) {
    const name = message.id.replace(/-error$/, "");
    const error = byId("errors").querySelector(`[data-field="${name}"]`);
    message.textContent = error?.textContent ?? "";
    if (error) byId(name).setAttribute("aria-invalid", "true");
    else byId(name).removeAttribute("aria-invalid");
    if (error) unfold(message);
  }
  // A summary above the fields would push them away from under the typing hand.
  byId("errors").hidden = quietly && Boolean(form().querySelector(".field-error:not(:empty)"));
}

/** The controls that this step has changed, unless the visitor has typed there meanwhile. */
function followServer(sent) {
  for (const { dataset } of byId("outcome").querySelectorAll("[data-sets]")) {
    const control = form().querySelector(`.inputs [name="${dataset.sets}"]`);
    if (!control || control.value !== sent.get(control.name)) continue;
    control.value = dataset.value || (control.dataset.default ?? "");
    // An embed's folded inputs stay so, or they would push its result out of the frame.
    if (dataset.value && control.value !== control.dataset.default) unfold(control, control.closest(".inputs"));
  }
  if (byId("set-aside") && byId("outcome").querySelector("[data-has-no=validation]")) {
    byId("set-aside").remove();
    attachments.delete("validation");
  }
}

function moveFocus(idBefore) {
  const urgent = form().querySelector("[data-takes-focus]");
  const same = idBefore ? byId(idBefore) : null;
  if (urgent) return urgent.focus();
  if (same && isVisible(same)) return same.focus({ preventScroll: true });
  const result = byId("result");
  result?.focus({ preventScroll: true });
  if (idBefore === null) result?.scrollIntoView();
}
