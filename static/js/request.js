// Sends the form.
import { form, settings } from "./page.js";
import { Progress, clearFailure, showFailure } from "./status.js";

const MOST_TRIES = 8;

/** Each `HeldFile` by the name of its field. `send` adds them to the form. */
export const attachments = new Map();

let newest;

/** The form as it stands, with the name and value of the button that was pressed. */
export function formData(pressed) {
  const data = new FormData(form());
  if (pressed?.name) data.set(pressed.name, pressed.value);
  return data;
}

export const cancel = () => newest?.abort();

/**
 * Resolves to `{ok, body, made}`, or to null after a failure, which is shown beside `control`.
 * A request that changes the page ends the one before it; downloads run side by side.
 */
export async function send(url, data, control, { isDownload = false } = {}) {
  clearFailure();
  const files = new Map(data ? attachments : []);
  const sizes = [...(data?.values() ?? []), ...files.values()].map((each) => each.file?.size ?? each.length ?? 0);
  if (sizes.reduce((sum, size) => sum + size, 0) > settings().requestBytes) {
    showFailure(control, settings().tooLarge);
    return null;
  }
  const controller = new AbortController();
  if (!isDownload) {
    cancel();
    newest = controller;
  }
  const job = { url, files, signal: controller.signal, progress: new Progress(control) };
  job.signal.addEventListener("abort", () => job.progress.end());
  try {
    const request = await exchangeWithFiles(job, data);
    const ok = request.status === 200;
    if (isDownload && ok) return { ok, body: new Blob([request.response], { type: typeOf(request) }) };
    const page = await pageOf(request, files);
    job.signal.throwIfAborted();
    return { ok, ...page };
  } catch {
    if (!job.signal.aborted) showFailure(control, settings().failed);
    return null;
  } finally {
    job.progress.end();
  }
}

/** The server may answer that a file's stand-in is not enough for this step. */
async function exchangeWithFiles(job, data) {
  const neededWhole = new Set();
  for (;;) {
    job.progress.uploading();
    for (const [field, held] of job.files) await held.addTo(data, field, neededWhole);
    const request = await exchangeWhenFree(job, data);
    const field = request.getResponseHeader("Roccalc-File-Needed");
    if (!field || neededWhole.has(field)) return request;
    neededWhole.add(field);
  }
}

const typeOf = (request) => request.getResponseHeader("Content-Type") ?? "";

/** Beside the page, a reply may bring an excerpt of each file, or files that the server has made. */
async function pageOf(request, files) {
  const reply = new Response(request.response, { headers: { "Content-Type": typeOf(request) } });
  if (!typeOf(request).startsWith("multipart/")) return { body: await reply.text(), made: [] };
  const parts = await reply.formData();
  for (const [field, held] of files) if (parts.has(field)) held.keepExcerpt(parts.get(field));
  const made = [...parts].filter(([name]) => name.includes(":")).map(([name, blob]) => [...name.split(":"), blob]);
  return { body: await parts.get("page").text(), made };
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
function exchange({ url, files, signal, progress }, data) {
  signal.throwIfAborted();
  const request = new XMLHttpRequest();
  signal.addEventListener("abort", () => request.abort());
  progress.calculating();
  if (files.size) {
    request.upload.onprogress = ({ loaded, total }) => progress.uploading(loaded / total);
    request.upload.onload = () => progress.calculating();
  }
  return new Promise((resolve, reject) => {
    request.onload = () => resolve(request);
    request.onloadend = reject;
    request.open(data ? "POST" : "GET", url);
    request.setRequestHeader("Accept", "multipart/form-data, */*");
    request.responseType = "arraybuffer";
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
