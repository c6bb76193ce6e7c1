// What follows from a change to the input. Which answers still hold is for the server to say.
import { calculate, noteEdit } from "./calculate.js";
import { SUBMIT_BUTTON, byId, form, on } from "./page.js";
import { markStale } from "./staleness.js";

const TYPING_PAUSE_MS = 250;
const CONTROLS = "#calculator :is(.inputs, .picker, .by-column) :is(textarea, select, input:not([type=file]))";

let timer;

function changed(element, { isAtOnce = false } = {}) {
  const source = element.closest("[data-source]")?.dataset.source;
  if (byId(`source-${source}`)) byId(`source-${source}`).checked = true;
  if (source) forgetExampleOptions();
  const isAutomatic = byId("auto-calculate")?.checked;
  noteEdit();
  markStale({ isAboutToRefresh: isAtOnce || isAutomatic });
  clearTimeout(timer);
  if (isAtOnce) calculate(element, { pressed: null });
  else if (isAutomatic) timer = setTimeout(() => calculate(byId("calculate"), { quietly: true }), TYPING_PAUSE_MS);
}

/** At the first sign of own data, so that the form never shows what will not be calculated. */
function forgetExampleOptions() {
  const field = form().elements.memory;
  const { fingerprints = {}, tied = {} } = JSON.parse(field.value);
  if (!fingerprints.example) return;
  for (const [name, value] of Object.entries(tied)) {
    const control = form().querySelector(`.inputs [name="${name}"]`);
    if (control?.value === value) control.value = control.dataset.default ?? "";
  }
  field.value = JSON.stringify({ ...JSON.parse(field.value), tied: {} });
}

function markColumnsInUse(picker) {
  const inUse = [...picker.querySelectorAll("select:not([name$=sheet]), :checked:not(option)")].map((each) => each.value);
  for (const column of picker.querySelectorAll("col")) column.classList.toggle("in-use", inUse.includes(column.dataset.column));
}

on("input", CONTROLS, (control) => {
  const picker = control.closest(".picker");
  if (picker) markColumnsInUse(picker);
  if (control.id === "auto-calculate") return control.checked && calculate(byId("calculate"), { quietly: true });
  // An open question is answered by its button, once every column is chosen.
  if (!picker || picker.closest("details")) changed(control);
});

on("replaced", "[data-attachment]", (chip, event) => {
  changed(chip, { isAtOnce: event.detail.isFile || !byId("calculate") });
});

on("change", "[data-recalculates]", (control) => calculate(control));

// A pending quiet calculation would overtake the one that a button asks for.
on("click", SUBMIT_BUTTON, () => clearTimeout(timer));
