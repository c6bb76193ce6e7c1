// Dialogs, and the live preview in the one for embedding.
import { byId, isVisible, on } from "./page.js";

function showPreview() {
  const snippets = [...byId("embed-dialog").querySelectorAll(".snippet")];
  const { pathname, search } = new URL(snippets.find((each) => isVisible(each)).dataset.preview);
  // From this origin, which the page's policy allows, even where the public address differs.
  byId("embed-preview").src = pathname + search;
}

// Browsers from before 2026 do not know the command attributes.
on("click", "[commandfor]", (button, event) => {
  event.preventDefault();
  const dialog = byId(button.getAttribute("commandfor"));
  if (button.getAttribute("command") === "close") return dialog.close();
  dialog.showModal();
  if (dialog.id === "embed-dialog") showPreview();
});

on("change", "#embed-dialog", showPreview);
