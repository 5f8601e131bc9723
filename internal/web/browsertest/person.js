// What a person can do on a page. A function returns undefined if it cannot yet.
window.person = (() => {
  const faults = [];
  let leaving = false;
  addEventListener("error", (e) => faults.push(e.message));
  addEventListener("securitypolicyviolation", (e) => faults.push(`${e.violatedDirective} forbids ${e.blockedURI}`));
  addEventListener("beforeunload", () => (leaving = true));
  addEventListener("submit", (e) => (leaving ||= !e.defaultPrevented && e.target.method !== "dialog"));

  const squeeze = (text) => text.replace(/\s+/g, " ").trim();
  const words = (el) => squeeze(el.innerText || el.ariaLabel || "");
  const shown = (text) => squeeze(document.body.innerText).includes(squeeze(text));

  function find(selector, text) {
    // What is in the page's body wins over the navigation.
    for (const root of [document.querySelector("dialog[open]") ?? document.querySelector("main"), document]) {
      const all = [...(root?.querySelectorAll(selector) ?? [])].filter((el) => el.checkVisibility() && !el.disabled);
      const exact = all.find((el) => words(el) === text || el.ariaLabel === text);
      if (exact) return exact;
    }
    return [...document.querySelectorAll(selector)].find((el) => el.checkVisibility() && words(el).includes(text));
  }

  function control(label) {
    const found = find("label, [aria-label]", label);
    return found?.control ?? found;
  }

  const actions = {
    settled: () => (leaving || document.readyState !== "complete" || document.querySelector(".htmx-request, .htmx-settling") ? undefined : ""),
    see: (text) => (shown(text) ? "" : undefined),
    miss: (text) => (shown(text) ? undefined : ""),
    text: (selector) => document.querySelector(selector)?.innerText,
    value: (label) => control(label)?.value,
    click(text) {
      const el = find("a, button, summary, label", text);
      el?.focus();
      el?.click();
      return el && "";
    },
    fill(label, value) {
      const el = control(label);
      if (el?.options) value = [...el.options].find((o) => o.value === value || squeeze(o.text).includes(value))?.value;
      if (!el || value === undefined) return undefined;
      el.focus();
      el.value = value;
      for (const type of ["input", "change"]) el.dispatchEvent(new Event(type, { bubbles: true }));
      return "";
    },
  };

  return {
    attempt(name, args) {
      const value = actions[name](...args);
      return { done: value !== undefined, value: value ?? `${location}\n${document.body.innerText}`, faults: faults.splice(0) };
    },
  };
})();
