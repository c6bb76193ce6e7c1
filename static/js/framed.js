// Speaks to the page around an embed, in the messages that WordPress and our own script expect.
import { on } from "./page.js";

const secret = new URLSearchParams(location.hash.slice(1)).get("secret");

const tell = (message, value) => parent.postMessage({ message, value, secret }, "*");
const tellHeight = () => tell("height", Math.ceil(document.body.getBoundingClientRect().height));

// WordPress hides the frame until it has a height, and observers do not fire while it is hidden.
tellHeight();
new ResizeObserver(tellHeight).observe(document.body);
addEventListener("message", ({ source, data }) => {
  if (source === parent && data?.message === "ready") tellHeight();
});

// WordPress's sandbox allows no new tab, so its page follows the link for us.
on("click", "a[target=_blank]", (link, event) => {
  if (!secret) return;
  event.preventDefault();
  tell("link", link.href);
});

// Browsers ignore the Refresh header where the address has a fragment, as it has in WordPress.
const busy = document.querySelector("[data-retry-after]");
if (busy && location.hash) setTimeout(() => location.reload(), 1000 * busy.dataset.retryAfter);
