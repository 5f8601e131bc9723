// Subscribing this browser to the inbox's pushes.
(async () => {
  const form = document.querySelector("[data-push-key]");
  if (!form || !("serviceWorker" in navigator && "PushManager" in window)) return;
  const { pushKey, worker } = form.dataset;
  const note = (name) => document.querySelector(`[data-push-note="${name}"]`);
  const button = form.querySelector("button");
  note("unsupported").hidden = true;
  button.hidden = false;

  async function subscribe() {
    // Safari asks only if nothing has been awaited since the click.
    if ((await Notification.requestPermission()) !== "granted") throw new Error("not allowed");
    const registration = await navigator.serviceWorker.register(worker);
    const starting = registration.installing ?? registration.waiting;
    while (!registration.active && starting.state !== "redundant") {
      await new Promise((changed) => starting.addEventListener("statechange", changed, { once: true }));
    }
    // One that the server does not list may have expired, or be for another key.
    await (await registration.pushManager.getSubscription())?.unsubscribe();
    return registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: pushKey });
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      const { endpoint, keys } = (await subscribe()).toJSON();
      for (const [name, value] of Object.entries({ endpoint, p256dh: keys.p256dh, auth: keys.auth })) form.elements[name].value = value;
      form.submit();
    } catch {
      note("failed").hidden = false;
    }
  });

  const current = await (await navigator.serviceWorker.getRegistration(worker))?.pushManager.getSubscription();
  if (!current) return;
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(current.endpoint));
  const hash = Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const badge = document.querySelector(`[data-device="${hash}"] .badge`);
  if (badge) [badge.hidden, button.hidden] = [false, true];
})();
