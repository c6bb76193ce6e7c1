// Takes the visitor's data along to another language or calculator, without leaving the document:
// a real navigation would lose the attached files.
import { showAttachments } from "./attachments.js";
import { rememberInputs } from "./calculate.js";
import { byId, form, on, parse } from "./page.js";
import { explain, formData, send } from "./request.js";

let shownPath = location.pathname;
let wasEdited = false;

on("input", "#calculator", () => (wasEdited = true));

on("click", "a[data-carry]", (link, event) => {
  const hasOwnData = wasEdited || hasOutcome() || form().querySelector(".attachment:not([hidden])");
  if (!hasOwnData || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  carryTo(link.href);
});

addEventListener("popstate", () => location.pathname !== shownPath && location.reload());

const hasOutcome = () => Boolean(form().querySelector("#result, #question, #error-summary"));

export function carryTo(url) {
  const data = formData();
  data.delete("report_language");
  if (!hasOutcome()) data.set("action", "keep");
  return loadPage(url, data, "main");
}

export async function loadPage(url, data, focusId) {
  const reply = await send(url, data);
  if (!reply) return;
  const parsed = parse(reply.body);
  if (!parsed.getElementById("calculator")) return explain(parsed);

  const calculatesOnChange = byId("auto-calculate").checked;
  document.body.replaceChildren(...parsed.body.children);
  document.title = parsed.title;
  document.documentElement.lang = parsed.documentElement.lang;
  byId("auto-calculate").checked = calculatesOnChange;
  // A sandboxed frame may not touch its history, and has no address bar to keep true.
  if (window === top) {
    const isSamePage = new URL(url, location).pathname === shownPath;
    history[isSamePage ? "replaceState" : "pushState"](null, "", url);
    shownPath = location.pathname;
  }
  wasEdited = Boolean(data);
  showAttachments();
  rememberInputs();
  document.dispatchEvent(new Event("page-swapped"));
  if (focusId === "main") scrollTo(0, 0);
  byId(focusId)?.focus({ preventScroll: true });
  if (url.endsWith("#result")) form().querySelector("#result, [data-takes-focus]")?.focus();
}
