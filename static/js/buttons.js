// The form's submit buttons. These listen for clicks, which Enter also causes, because no submit
// event fires in the sandbox that blogs put around an embed.
import { calculate, inputsOfResult, setField } from "./calculate.js";
import { carryTo, loadPage } from "./carry.js";
import { detach } from "./attachments.js";
import { SUBMIT_BUTTON, byId, form, on, parse, unfold } from "./page.js";
import { attachments, explain, send } from "./request.js";

on("click", SUBMIT_BUTTON, (button, event) => {
  event.preventDefault();
  const { name, value } = button;
  if (button.dataset.download) return download(button);
  if (button.hasAttribute("formaction")) return carryTo(button.formAction);
  if (name === "remove") return detach(value);
  if (value === "reset") {
    attachments.clear();
    return loadPage(form().getAttribute("action").replace(/#.*/, ""), null, "reset-form");
  }
  if (name === "set") setField(...value.split(/=(.*)/s, 2));
  button.closest("dialog")?.close();
  return calculate({ action: name === "action" ? value : null });
});

on("click", ".error-summary a", (link, event) => {
  const control = byId(link.dataset.field);
  if (!control) return;
  event.preventDefault();
  unfold(control);
  const field = control.closest(".field");
  field.scrollIntoView({ block: "center" });
  (control.matches("fieldset") || !control.checkVisibility() ? field.querySelector("input[type=checkbox], button") : control).focus();
});

async function download(button) {
  const data = inputsOfResult();
  data.set("download", "1");
  const reply = await send(button.formAction, data);
  if (!reply?.ok) button.closest("dialog")?.close();
  if (!reply) return;
  if (!reply.ok) return explain(parse(await reply.body.text()));
  const href = URL.createObjectURL(reply.body);
  Object.assign(document.createElement("a"), { href, download: button.dataset.download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
