// The flow wizard: inserting fields, and picking from an account's lists.
(() => {
  const boxes = "[data-mappable] :is(textarea, input:not([type]), input[type=text]):not([data-plain])";
  let lastBox;

  const edited = (box) => box.dispatchEvent(new Event("input", { bubbles: true }));

  // A slot goes to the cursor of the box that was last in use, or else to the end of the likeliest one.
  function insert(slot) {
    let box = lastBox;
    if (!box?.isConnected) {
      box = document.querySelector("[data-mappable] textarea") ?? document.querySelector(boxes);
      box?.setSelectionRange(box.value.length, box.value.length);
    }
    if (!box) return;
    box.focus();
    box.setRangeText(slot, box.selectionStart, box.selectionEnd, "end");
    edited(box);
  }

  function pick(list) {
    const box = document.getElementById(list.dataset.pick);
    box.value = list.matches("[data-append]") && box.value.trim() ? `${box.value}, ${list.value}` : list.value;
    edited(box);
    // Other lists may depend on this choice, as a spreadsheet's tabs do.
    list.dispatchEvent(new Event("picked", { bubbles: true }));
  }

  document.addEventListener("focusin", ({ target }) => {
    if (target.matches(boxes)) lastBox = target;
  });

  document.addEventListener("click", ({ target }) => {
    const chip = target.closest("[data-insert]");
    if (chip) insert(chip.dataset.insert);
    target.closest("[data-reload]")?.dispatchEvent(new Event("reload", { bubbles: true }));
  });

  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-pick]") && target.value) pick(target);
    if (target.closest("[data-resubmit]")) target.form.requestSubmit();
  });

  // A list that arrives late must not replace a row that is being typed in.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (document.activeElement.matches(".pair input") && detail.target.contains(document.activeElement)) detail.shouldSwap = false;
  });
})();
