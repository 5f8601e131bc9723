// What only the browser knows: its time zone, its address and whether that is safe.
(() => {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone?.replace("Etc/Unknown", "") || "UTC";

  // data-zone turns its input into a list of zones, which starts at the browser's own.
  for (const input of document.querySelectorAll("[data-zone] input")) {
    const value = input.value || zone;
    const select = document.createElement("select");
    for (const { name, value } of input.attributes) if (/^(id|name|aria-.*)$/.test(name)) select.setAttribute(name, value);
    for (const name of new Set([value, zone, "UTC", ...Intl.supportedValuesOf("timeZone")])) select.add(new Option(name.replaceAll("_", " "), name));
    input.replaceWith(select);
  }
  for (const link of document.querySelectorAll("[data-zone-link]")) link.search += `&timeZone=${encodeURIComponent(zone)}`;

  for (const input of document.querySelectorAll("[data-origin] input")) input.value ||= location.origin;
  for (const warning of document.querySelectorAll("[data-insecure]")) warning.hidden = isSecureContext;

  // data-reopen marks a dialog whose form came back with a mistake.
  document.querySelector("dialog[data-reopen]")?.showModal();
})();
