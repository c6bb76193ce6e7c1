// Sends the form.
import { form, settings } from "./page.js";
import { Progress, clearFailure, showFailure } from "./status.js";

const MOST_TRIES = 8;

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
export async function send(url, data, control, { isDownload = false } = {}) {
  clearFailure();
  const sizes = [...(data?.values() ?? [])].map((value) => value.size ?? value.length);
  if (sizes.reduce((sum, size) => sum + size, 0) > settings().requestBytes) {
    showFailure(control, settings().tooLarge);
    return null;
  }
  const controller = new AbortController();
  if (!isDownload) {
    cancel();
    newest = controller;
  }
  const job = { url, signal: controller.signal, progress: new Progress(control), isDownload };
  try {
    const request = await exchangeWhenFree(job, data);
    return { ok: request.status === 200, body: request.response };
  } catch {
    if (!job.signal.aborted) showFailure(control, settings().failed);
    return null;
  } finally {
    job.progress.end();
  }
}

/** A busy server says when to come back. */
async function exchangeWhenFree(job, data) {
  for (let tries = 1; ; tries += 1) {
    const request = await exchange(job, data);
    const seconds = request.status === 503 && Number(request.getResponseHeader("Retry-After"));
    if (!seconds || tries === MOST_TRIES) return request;
    job.progress.waiting();
    // Those who were turned away together should not all return together.
    await pause(1000 * seconds * (1 + Math.random() / 2), job.signal);
  }
}

/** Unlike fetch, XMLHttpRequest tells how far an upload has come. */
function exchange({ url, signal, progress, isDownload }, data) {
  signal.throwIfAborted();
  const request = new XMLHttpRequest();
  signal.addEventListener("abort", () => request.abort());
  progress.calculating();
  if (attachments.size) {
    request.upload.onprogress = ({ loaded, total }) => progress.uploading(loaded / total);
    request.upload.onload = () => progress.calculating();
  }
  return new Promise((resolve, reject) => {
    request.onload = () => resolve(request);
    request.onloadend = reject;
    request.open(data ? "POST" : "GET", url);
    request.responseType = isDownload ? "blob" : "text";
    request.send(data);
  });
}

function pause(milliseconds, signal) {
  return new Promise((resolve, reject) => {
    setTimeout(resolve, milliseconds);
    signal.addEventListener("abort", reject);
  });
}

/** Says why a reply was not what was asked for, in our error page's words if it is one. */
export function explain(parsed, control) {
  const reason = parsed.querySelector(".error-summary li, #result > [role=alert], main:not(:has(form)) .lead");
  showFailure(control, reason?.textContent ?? settings().failed);
}
