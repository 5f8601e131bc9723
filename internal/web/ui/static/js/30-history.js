// A region with data-live polls for its own content, but never under a reader's hands.
(() => {
  let pointedAt = -Infinity;
  document.addEventListener("pointermove", ({ target }) => {
    if (target.closest?.("[data-live]")) pointedAt = performance.now();
  });

  function inUse(region) {
    const selection = getSelection();
    return (
      document.hidden ||
      performance.now() - pointedAt < 2000 ||
      region.getBoundingClientRect().top < 0 ||
      (!selection.isCollapsed && selection.containsNode(region, true)) ||
      region.querySelector(":focus-visible, .htmx-request, details[data-touched][open]") ||
      document.querySelector("dialog[open]")
    );
  }

  document.addEventListener("click", ({ target }) => {
    target.closest("[data-live] summary")?.parentElement.setAttribute("data-touched", "");
  });

  document.addEventListener("htmx:beforeRequest", (event) => {
    if (event.target.matches("[data-live]") && inUse(event.target)) event.preventDefault();
  });

  const shown = new WeakMap();
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const region = detail.requestConfig.elt;
    if (!region.matches("[data-live]")) return;
    // A poll that fails leaves what is there, and the next one tries again.
    detail.shouldSwap = detail.xhr.status === 200 && !inUse(region) && shown.get(region) !== detail.serverResponse;
    if (detail.shouldSwap) shown.set(region, detail.serverResponse);
  });

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.matches("dialog[data-open-when-filled]")) target.showModal();
  });
})();
