// A file or a huge paste that stays in this tab. Of a large one, as little is sent as will do:
// its head, then once the whole of it, and from then on the excerpt that the server has made.
// What is enough is for the server to say. Nothing here looks at what the bytes mean.
import { settings } from "./page.js";

const LARGE_BYTES = 200_000;
// More than the server looks at to find a table's columns.
const HEAD_BYTES = 160_000;
const WORTH_COMPRESSING = 0.9;
const TABLES = ["table", "validation"];

const gzip = (blob) => new Response(blob.stream().pipeThrough(new CompressionStream("gzip"))).blob();

export class HeldFile {
  #id;
  #whole;
  #standIn;

  constructor(file, field, id = crypto.getRandomValues(new Uint32Array(2)).join("-")) {
    this.file = file;
    this.#id = id;
    const plain = { blob: file, encoding: "" };
    if (file.size < LARGE_BYTES || file.size > settings().requestBytes) {
      this.#whole = plain;
      return;
    }
    // Both start now, while the visitor chooses the columns. What is packed already goes as it is.
    const head = gzip(file.slice(0, HEAD_BYTES)).then(
      (blob) => (blob.size < WORTH_COMPRESSING * HEAD_BYTES ? { blob, encoding: "gzip", part: "head" } : null),
      () => null,
    );
    const part = TABLES.includes(field) ? "whole" : "";
    this.#standIn = part ? head : null;
    this.#whole = head
      .then(async (shrinks) => (shrinks ? { blob: await gzip(file), encoding: "gzip", part } : { ...plain, part }))
      .catch(() => ({ ...plain, part }));
  }

  /** `neededWhole` are the fields whose files the server has asked for in this step. */
  async addTo(data, field, neededWhole) {
    // Once the reading has got past one table's head, it will get past the other's too.
    if (neededWhole.size && (await this.#standIn)?.part === "head") this.#standIn = null;
    const standIn = neededWhole.has(field) ? null : await this.#standIn;
    const { blob, encoding, part = "" } = standIn ?? (await this.#whole);
    data.set(field, blob, this.file.name);
    data.set(`${field}.encoding`, encoding);
    data.set(`${field}.part`, part);
    if (part) data.set(`${field}.id`, this.#id);
  }

  keepExcerpt(blob) {
    this.#standIn = { blob, encoding: "", part: "excerpt" };
  }
}
