// Moves one threshold through charts and figures together. The server has worked out every step.
import { calculate } from "./calculate.js";
import { on } from "./page.js";

const ROOT = "[data-readout]";
const PLOT = `${ROOT} [data-places] > svg`;
const parsed = new WeakMap();

function dataOf(element, key) {
  if (!parsed.has(element)) parsed.set(element, JSON.parse(element.dataset[key]));
  return parsed.get(element);
}

const sliderOf = (root) => root.querySelector("input[type=range]");

function moveProbe(chart, index, isChosen) {
  const { x, y } = dataOf(chart, "places");
  const svg = chart.querySelector("svg");
  svg.querySelector(".probe")?.remove();
  if (isChosen) return;
  const frame = svg.querySelector(".frame");
  const probe = document.createElementNS(svg.namespaceURI, y ? "circle" : "path");
  const shape = y
    ? { r: 4.5, cx: x[index], cy: y[index] }
    : { d: `M${x[index]} ${frame.getAttribute("y")}v${frame.getAttribute("height")}` };
  Object.entries({ class: "probe", ...shape }).forEach(([name, value]) => probe.setAttribute(name, value));
  svg.append(probe);
}

function show(root, index) {
  const { values, texts, start } = dataOf(root, "readout");
  root.querySelectorAll("[data-places]").forEach((chart) => moveProbe(chart, index, index === start));
  root.querySelectorAll("[data-reads]").forEach((cell) => (cell.textContent = texts[cell.dataset.reads][index]));
  const facts = [...root.querySelectorAll("dd [data-reads]")].map((cell) => cell.closest("div").innerText.replace("\n", " "));
  const slider = sliderOf(root);
  slider.value = index;
  slider.setAttribute("aria-valuetext", [texts.threshold[index], ...facts].join(", "));
  root.querySelector("[data-choose]").disabled = values[index] === null;
}

function showNearest(svg, event) {
  const { x, y } = dataOf(svg.parentElement, "places");
  const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  const distances = x.map((_, i) => Math.hypot(x[i] - pointer.x, y ? y[i] - pointer.y : 0));
  show(svg.closest(ROOT), distances.indexOf(Math.min(...distances)));
}

function choose(control) {
  const root = control.closest(ROOT);
  const { field, values } = dataOf(root, "readout");
  const value = values[sliderOf(root).value];
  if (value !== null) calculate(control, { pressed: { name: "set", value: `${field}=${value}` } });
}

on("pointermove", PLOT, showNearest);
on("pointerout", PLOT, (svg, event) => {
  if (!svg.contains(event.relatedTarget)) show(svg.closest(ROOT), dataOf(svg.closest(ROOT), "readout").start);
});
on("click", PLOT, (svg, event) => {
  showNearest(svg, event);
  sliderOf(svg.closest(ROOT)).focus({ preventScroll: true });
  choose(svg);
});
on("input", `${ROOT} input[type=range]`, (slider) => show(slider.closest(ROOT), slider.valueAsNumber));
on("focusin", `${ROOT} input[type=range]`, (slider) => show(slider.closest(ROOT), slider.valueAsNumber));
on("click", `${ROOT} [data-choose]`, choose);
on("keydown", `${ROOT} input[type=range]`, (slider, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  choose(slider);
});
