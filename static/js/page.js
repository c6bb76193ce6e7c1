// Small helpers for reaching into the page.
export const byId = (id) => document.getElementById(id);
export const form = () => byId("calculator");
export const SUBMIT_BUTTON = ":is(#calculator button, [form=calculator]):not([type=button])";

/** Limits and translated strings from the server. */
export const settings = () => JSON.parse(form().dataset.settings);

export const isVisible = (element) => element.getClientRects().length > 0 && !element.closest("details:not([open]) > :not(summary)");

/** Listens for `type` on whatever matches `selector`, now or later. */
export function on(type, selector, listener) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) listener(element, event);
  });
}

export function parse(html) {
  const parsed = new DOMParser().parseFromString(html, "text/html");
  // Browsers honour autofocus on loading only; after a swap, script moves the focus.
  for (const element of parsed.querySelectorAll("[autofocus]")) {
    element.autofocus = false;
    element.dataset.takesFocus = "";
  }
  return parsed;
}

export function announce(text) {
  byId("announcer").textContent = text;
}

export function unfold(element, within = document) {
  for (let fold = element.closest("details"); within.contains(fold); fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
}
