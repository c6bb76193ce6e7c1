// Sends the form. Only the newest request counts, so a slow reply never overwrites a newer one.
import { byId, form, settings, showFailure } from "./page.js";

const PROGRESS_AFTER_MS = 150;

/** Files and huge pastes by field name. They stay here and are sent again with each request. */
export const attachments = new Map();

let running;

export function formData() {
  const data = new FormData(form());
  for (const [name, file] of attachments) data.set(name, file, file.name);
  return data;
}

export function cancel() {
  running?.abort();
}

/** Resolves to `{ok, body}`, or to null after a failure (which is shown) or once it is outdated. */
export function send(url, data) {
  cancel();
  showFailure("");
  const sizes = [...(data?.values() ?? [])].map((value) => value.size ?? value.length);
  if (sizes.reduce((sum, size) => sum + size, 0) > settings().requestBytes) {
    showFailure(settings().tooLarge);
    return Promise.resolve(null);
  }

  // Unlike fetch, XMLHttpRequest tells how far an upload has come.
  const request = (running = new XMLHttpRequest());
  const bar = byId("progress");
  const timer = setTimeout(() => (bar.hidden = false), PROGRESS_AFTER_MS);
  bar.removeAttribute("value");
  if (attachments.size) {
    request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
    request.upload.onload = () => bar.removeAttribute("value");
  }
  return new Promise((resolve) => {
    request.onload = () => resolve({ ok: request.status === 200, body: request.response });
    request.onerror = () => showFailure(settings().failed);
    request.onloadend = () => {
      clearTimeout(timer);
      bar.hidden = true;
      resolve(null);
    };
    request.open(data ? "POST" : "GET", url);
    request.responseType = data?.has("download") ? "blob" : "text";
    request.send(data);
  });
}

/** Says why a reply was not what was asked for, in our error page's words if it is one. */
export function explain(parsed) {
  const reason = parsed.querySelector(".error-summary li, main:not(:has(form)) .lead");
  showFailure(reason?.textContent ?? settings().failed);
}
