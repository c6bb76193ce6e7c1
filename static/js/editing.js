// What follows from a change to the input.
import { calculate, markChanged } from "./calculate.js";
import { SUBMIT_BUTTON, byId, form, on } from "./page.js";

const TYPING_PAUSE_MS = 250;

let timer;

function changed() {
  markChanged();
  clearTimeout(timer);
  if (!byId("auto-calculate").checked) return;
  timer = setTimeout(() => calculate({ quietly: true }), TYPING_PAUSE_MS);
}

/** Answers about the old data must not decide how new data is read. */
function forgetAnswers(field) {
  const stillHolds = { scores: "positive", labels: "decimal" }[field];
  for (const answer of form().querySelectorAll("[data-answer]")) {
    const name = answer.dataset.answer;
    const isAboutThisData = name.startsWith("validation_") === (field === "validation");
    if (isAboutThisData && name !== stillHolds) (answer.closest(".question, #columns") ?? answer).remove();
  }
}

on("input", "#calculator .inputs :is(textarea, select, input:not([type=file]))", (control, event) => {
  const isNewData = event.inputType === "insertFromPaste" || !control.value;
  if ("bulk" in control.dataset && isNewData) forgetAnswers(control.name);
  if (control.id !== "auto-calculate" || control.checked) changed();
});

on("replaced", "textarea[data-bulk]", (box, event) => {
  forgetAnswers(box.name);
  if (event.detail.isFile) calculate();
  else changed();
});

on("change", "[data-recalculates]", () => calculate());

// A pending quiet calculation would overtake the one that a button asks for.
on("click", SUBMIT_BUTTON, () => clearTimeout(timer));
