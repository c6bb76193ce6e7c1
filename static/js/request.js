// Sends the form.
import { form, settings } from "./page.js";
import { clearFailure, showFailure, showProgress } from "./status.js";

const PROGRESS_AFTER_MS = 150;

/** Files and huge pastes by field name. They stay here and are sent again with each request. */
export const attachments = new Map();

let newest;

/** The form as it stands, with the name and value of the button that was pressed. */
export function formData(pressed) {
  const data = new FormData(form());
  for (const [name, file] of attachments) data.set(name, file, file.name);
  if (pressed?.name) data.set(pressed.name, pressed.value);
  return data;
}

export const cancel = () => newest?.abort();

/**
 * Resolves to `{ok, body}`, or to null after a failure, which is shown beside `control`.
 * A request that changes the page ends the one before it; downloads run side by side.
 */
export function send(url, data, control, { isDownload = false } = {}) {
  clearFailure();
  const sizes = [...(data?.values() ?? [])].map((value) => value.size ?? value.length);
  if (sizes.reduce((sum, size) => sum + size, 0) > settings().requestBytes) {
    showFailure(control, settings().tooLarge);
    return Promise.resolve(null);
  }
  // Unlike fetch, XMLHttpRequest tells how far an upload has come.
  const request = new XMLHttpRequest();
  if (!isDownload) {
    cancel();
    newest = request;
  }
  let bar;
  const timer = setTimeout(() => (bar = showProgress(control)), PROGRESS_AFTER_MS);
  if (attachments.size) {
    request.upload.onprogress = ({ loaded, total }) => bar && (bar.value = loaded / total);
    request.upload.onload = () => bar?.removeAttribute("value");
  }
  return new Promise((resolve) => {
    request.onload = () => resolve({ ok: request.status === 200, body: request.response });
    request.onerror = () => showFailure(control, settings().failed);
    request.onloadend = () => {
      clearTimeout(timer);
      bar?.remove();
      resolve(null);
    };
    request.open(data ? "POST" : "GET", url);
    request.responseType = isDownload ? "blob" : "text";
    request.send(data);
  });
}

/** Says why a reply was not what was asked for, in our error page's words if it is one. */
export function explain(parsed, control) {
  const reason = parsed.querySelector(".error-summary li, #result > [role=alert], main:not(:has(form)) .lead");
  showFailure(control, reason?.textContent ?? settings().failed);
}
