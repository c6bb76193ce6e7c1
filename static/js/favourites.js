// The star and the header's list. Favourites never leave this browser.
import { byId, on } from "./page.js";

const KEY = "roccalc.favourites";

let favourites = new Set();

// Storage throws where the visitor has blocked it; favourites then last until the page is left.
function load() {
  try {
    favourites = new Set(JSON.parse(localStorage.getItem(KEY)));
  } catch {}
  show();
}

function save() {
  try {
    localStorage.setItem(KEY, JSON.stringify([...favourites]));
  } catch {}
}

function show() {
  for (const item of document.querySelectorAll("[data-favourite]")) {
    item.hidden = !favourites.has(item.dataset.favourite);
  }
  const star = byId("star");
  if (star) star.ariaPressed = favourites.has(star.value);
}

on("click", "#star", ({ value }) => {
  if (!favourites.delete(value)) favourites.add(value);
  save();
  show();
});

on("keydown", "#favourites[open]", (list, event) => {
  if (event.key !== "Escape") return;
  list.open = false;
  list.querySelector("summary").focus();
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#favourites")) byId("favourites").open = false;
});
document.addEventListener("page-swapped", show);
addEventListener("storage", load);
load();
