// Reading a chart point by point, by pointer or slider. The server has worked out every figure.
import { calculate, setField } from "./calculate.js";
import { on } from "./page.js";

const CHART = ".chart[data-probes]";
const probesByChart = new WeakMap();

function probesOf(chart) {
  if (!probesByChart.has(chart)) probesByChart.set(chart, JSON.parse(chart.dataset.probes));
  return probesByChart.get(chart);
}

const sliderOf = (chart) => chart.querySelector("input[type=range]");

function show(chart, index) {
  const { x, y, values, readout } = probesOf(chart);
  const svg = chart.querySelector("svg");
  const dot = svg.querySelector(".probe") ?? document.createElementNS(svg.namespaceURI, "circle");
  const attributes = { class: "probe", r: 4.5, cx: x[index], cy: y[index] };
  Object.entries(attributes).forEach(([name, value]) => dot.setAttribute(name, value));
  svg.append(dot);

  chart.querySelectorAll("dd").forEach((cell, row) => (cell.textContent = readout[row][1][index]));
  const slider = sliderOf(chart);
  slider.value = index;
  slider.ariaValueText = readout.map(([heading, texts]) => `${heading} ${texts[index]}`).join(", ");
  chart.querySelector("[data-choose]").disabled = values[index] === null;
}

function showNearest(svg, event) {
  const chart = svg.closest(CHART);
  const { x, y } = probesOf(chart);
  const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  const distances = x.map((_, i) => Math.hypot(x[i] - pointer.x, y[i] - pointer.y));
  show(chart, distances.indexOf(Math.min(...distances)));
}

function choose(chart) {
  const { field, values } = probesOf(chart);
  const value = values[sliderOf(chart).value];
  if (value === null) return;
  setField(field, value);
  calculate();
}

on("pointermove", `${CHART} > svg`, showNearest);
on("input", `${CHART} input`, (slider) => show(slider.closest(CHART), slider.valueAsNumber));
on("focusin", `${CHART} input`, (slider) => show(slider.closest(CHART), slider.valueAsNumber));
on("click", `${CHART} [data-choose]`, (button) => choose(button.closest(CHART)));

on("click", `${CHART} > svg`, (svg, event) => {
  showNearest(svg, event);
  sliderOf(svg.closest(CHART)).focus({ preventScroll: true });
  choose(svg.closest(CHART));
});

on("keydown", `${CHART} input`, (slider, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  choose(slider.closest(CHART));
});
