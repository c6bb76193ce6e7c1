// The form's submit buttons. These listen for clicks, which Enter also causes, because no submit
// event fires in the sandbox that blogs put around an embed.
import { detach } from "./attachments.js";
import { calculate } from "./calculate.js";
import { open } from "./navigation.js";
import { SUBMIT_BUTTON, byId, form, on, parse, settings } from "./page.js";
import { explain, formData, send } from "./request.js";
import { showSuccess } from "./status.js";

on("click", SUBMIT_BUTTON, (button, event) => {
  event.preventDefault();
  const { name, value } = button;
  if (button.dataset.download) return download(button);
  if (button.hasAttribute("formaction")) return open(button.formAction, button);
  if (name === "remove") return detach(value);
  if (name === "action" && ["reset", "edit_example"].includes(value)) {
    return open(form().getAttribute("action").replace(/#.*/, ""), button);
  }
  return calculate(button.hidden ? byId("calculate") : button);
});

async function download(button) {
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  const reply = await send(button.formAction, formData(), button, { isDownload: true });
  button.removeAttribute("aria-busy");
  if (!reply) return;
  if (!reply.ok) return explain(parse(reply.body), button);
  const href = URL.createObjectURL(reply.body);
  Object.assign(document.createElement("a"), { href, download: button.dataset.download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  showSuccess(button, settings().saved);
}
