// Sends a reaction or a comment in place, and swaps in the section that comes back.
import { on, parse } from "./page.js";

on("submit", "[data-feedback-form]", async (form, event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  let section = form.closest("#reactions, #comments");
  try {
    const body = new URLSearchParams(new FormData(form, event.submitter));
    const reply = await fetch(form.action, { method: "POST", body });
    const answered = parse(await reply.text()).getElementById(section.id);
    if (!answered) throw new Error(`Status ${reply.status}`);
    section.replaceWith(answered);
    section = answered;
  } catch {
    const status = section.querySelector("[data-status]");
    status.textContent = status.dataset.failed;
    form.ariaBusy = null;
  }
  section.querySelector("[data-status]").focus();
});
