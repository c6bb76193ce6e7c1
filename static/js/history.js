// Back and Forward. A page that is left within this document stays in memory, whole, and nowhere
// else: neither the address nor the browser's storage ever holds a visitor's own data.
import { form } from "./page.js";
import { attachments, cancel } from "./request.js";

// A sandboxed frame may not touch its history, and has no address bar to keep true.
const hasHistory = window === top;
const pages = new Map();
const newKey = () => `${performance.timeOrigin}:${performance.now()}`;
const address = () => location.pathname + location.search;

let shown = { key: newKey(), address: address() };

const hasOwnData = () =>
  Boolean(form().querySelector("#delete-link")) ||
  (!new URL(shown.address, location).search && hasData());

export const hasData = () =>
  [...form().querySelectorAll(".sources :is(textarea, input[data-example]), [data-bulk]")].some((box) => box.value.trim()) ||
  Boolean(form().querySelector(".attachment:not([hidden])"));

function putAway() {
  pages.set(shown.key, {
    nodes: [...document.body.children],
    title: document.title,
    lang: document.documentElement.lang,
    files: [...attachments],
    scrolled: scrollY,
    hasOwnData: hasOwnData(),
  });
}

function display({ nodes, title, lang, files }) {
  document.body.replaceChildren(...nodes);
  document.title = title;
  document.documentElement.lang = lang;
  attachments.clear();
  for (const [name, file] of files) attachments.set(name, file);
  document.dispatchEvent(new Event("page-swapped"));
}

function enter(url) {
  const key = newKey();
  if (hasHistory) history.pushState({ key }, "", url);
  shown = { key, address: address() };
}

/** Shows another page as a new step. It keeps those files that it has a place for. */
export function goTo(url, parsed) {
  const isKept = ([name]) => parsed.querySelector(`[name="${name}.kept"][value=browser]`);
  const page = { nodes: [...parsed.body.children], title: parsed.title, lang: parsed.documentElement.lang };
  const files = [...attachments].filter(isKept);
  if (hasHistory) putAway();
  display({ ...page, files });
  enter(url);
}

/** Once a link's data are edited, the address must no longer hold them. Back returns to them. */
export function leaveLink() {
  if (!hasHistory || !location.search) return;
  pages.delete(shown.key);
  enter(location.pathname);
}

addEventListener("popstate", ({ state }) => {
  if (!state && address() === shown.address) return history.replaceState({ key: shown.key }, "");
  if (state?.key === shown.key) return;
  cancel();
  putAway();
  shown = { key: state?.key ?? newKey(), address: address() };
  const page = pages.get(shown.key);
  if (page) {
    display(page);
    scrollTo(0, page.scrolled);
  } else {
    document.dispatchEvent(new CustomEvent("page-wanted", { detail: displayFetched }));
  }
});

function displayFetched(parsed) {
  display({ nodes: [...parsed.body.children], title: parsed.title, lang: parsed.documentElement.lang, files: [] });
}

addEventListener("beforeunload", (event) => {
  const others = [...pages].filter(([key]) => key !== shown.key);
  if (hasHistory && (hasOwnData() || others.some(([, page]) => page.hasOwnData))) event.preventDefault();
});

if (hasHistory) history.replaceState({ key: shown.key }, "");
