// A result that no longer fits the input says so, and cannot be shared or downloaded.
import { byId, form } from "./page.js";

export function markStale({ isAboutToRefresh = false } = {}) {
  if (!byId("result")) return;
  byId("result").classList.add("stale");
  byId("stale").hidden = isAboutToRefresh;
  for (const button of form().querySelectorAll("[data-needs-current], #result .copy")) {
    button.disabled = !button.closest(".sharing .notice");
  }
}
