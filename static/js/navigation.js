// Takes the visitor's data along to another language or calculator, without leaving the document:
// a real navigation would lose the attached files.
import { holdMadeFile, showAttachments } from "./attachments.js";
import { answersShown } from "./calculate.js";
import { goTo, hasData } from "./history.js";
import { byId, form, isVisible, on, parse } from "./page.js";
import { explain, formData, send } from "./request.js";
import { watchControls } from "./typed-meanwhile.js";

const hasOutcome = () => Boolean(form().querySelector("#result, #question, #error-summary"));

export async function open(url, control) {
  while (answersShown()) await answersShown();
  if (!control.isConnected) control = byId(control.id) ?? control;
  const [data, changedSince] = [formData(control), watchControls()];
  const isOtherLanguage = control.matches(".languages *");
  if (isOtherLanguage) data.delete("report_language");
  if (control.matches("a") && !hasOutcome()) data.set("action", "keep");
  const reply = await send(url, data, control);
  if (!reply) return;
  const parsed = parse(reply.body);
  if (!parsed.getElementById("calculator")) return explain(parsed, control);
  if (changedSince().length) return open(url, control);

  const calculatesOnChange = byId("auto-calculate")?.checked;
  goTo(url, parsed);
  if (calculatesOnChange) byId("auto-calculate").checked = true;
  reply.made.forEach(holdMadeFile);
  showAttachments();
  const stays = { "reset-form": byId("reset-form"), "edit-example": form().querySelector("[data-example]") }[control.id];
  if (stays && isVisible(stays)) return stays.focus();
  const outcome = isOtherLanguage ? null : form().querySelector("[data-takes-focus], #result");
  (outcome ?? byId("main"))?.focus({ preventScroll: true });
  if (outcome) outcome.scrollIntoView();
  else scrollTo(0, 0);
}

on("click", "a[data-carry]", (link, event) => {
  if (!(hasData() || hasOutcome()) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  open(link.href, link);
});

// A step of the history that is not in memory, such as a link whose data were edited afterwards.
document.addEventListener("page-wanted", async ({ detail: display }) => {
  const reply = await send(location.href, null, document.querySelector(".site-header"));
  const parsed = reply && parse(reply.body);
  if (parsed?.getElementById("calculator")) display(parsed);
  else if (parsed) location.reload();
});
