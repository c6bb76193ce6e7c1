// For other sites: fits each roccalc frame to its content.
(() => {
  const frames = () => document.querySelectorAll("iframe[data-roccalc]");
  addEventListener("message", ({ source, data }) => {
    if (data?.message !== "height" || !Number.isFinite(data.value)) return;
    for (const frame of frames()) if (frame.contentWindow === source) frame.height = data.value;
  });
  // For frames that loaded before this script did.
  for (const frame of frames()) frame.contentWindow?.postMessage({ message: "ready" }, "*");
})();
