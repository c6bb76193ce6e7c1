// What the visitor enters while a request is under way, which its reply knows nothing of.
import { byId, form, unfold } from "./page.js";

const CONTROLS = "textarea[name], select[name], input[name]:not([type=hidden], [type=file])";

const isTick = (control) => control.matches("[type=checkbox], [type=radio]");
const stateOf = (control) => (isTick(control) ? control.checked : control.value);

function namesakes(control, within) {
  const named = [...within.querySelectorAll(`[name="${CSS.escape(control.name)}"]`)];
  return isTick(control) ? named.filter((each) => each.value === control.value) : named;
}

/** Returns a function that lists the controls that have changed since. */
export function watchControls() {
  const states = [...form().querySelectorAll(CONTROLS)].map((control) => [control, stateOf(control)]);
  return () => states.filter(([control, state]) => stateOf(control) !== state).map(([control]) => control);
}

/** Enters into the new outcome what `changed` held in the old one. */
export function carryOver(changed, oldOutcome) {
  const outcome = byId("outcome");
  for (const old of changed.filter((control) => oldOutcome.contains(control))) {
    const twin = namesakes(old, outcome)[namesakes(old, oldOutcome).indexOf(old)];
    if (!twin) {
      // An error or a question has no place for it, but the next result has.
      if (old.type === "text") outcome.append(Object.assign(old, { type: "hidden" }));
    } else if (isTick(old)) {
      twin.checked = old.checked;
    } else if (!twin.options || [...twin.options].some(({ value }) => value === old.value)) {
      twin.value = old.value;
    }
  }
}

/** Lets the visitor type on, at the same place in the control that has replaced `old`. */
export function resumeTyping(old) {
  const twin = old.id ? byId(old.id) : old.name && namesakes(old, form())[0];
  if (!twin || twin === old) return;
  unfold(twin);
  if (twin.closest("dialog")) twin.closest("dialog").showModal();
  twin.focus({ preventScroll: true });
  if (twin.type === "text") twin.setSelectionRange(old.selectionStart, old.selectionEnd);
}
