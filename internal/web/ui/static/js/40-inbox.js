// The anonymous inbox.
(() => {
  // data-count="id" shows a field's length as the server counts it: in characters, after trimming.
  const counter = document.querySelector("[data-count]");
  if (counter) {
    const field = document.getElementById(counter.dataset.count);
    const count = () => {
      const length = [...field.value.trim()].length;
      counter.textContent = `${length} / ${counter.dataset.limit}`;
      counter.classList.toggle("error", length > counter.dataset.limit);
    };
    field.addEventListener("input", count);
    count();
  }

  // A suggestion replaces another, but is added to what was typed.
  let suggested = "";
  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-suggest]");
    if (!link) return;
    event.preventDefault();
    const field = document.getElementById(link.dataset.suggest);
    field.value = `${field.value.replace(suggested, "").trim()} ${link.textContent}`.trim();
    suggested = link.textContent;
    field.dispatchEvent(new Event("input"));
    field.focus();
  });

  // The picture is cut square and shrunk, which also drops where and when it was taken.
  // One that the browser cannot read is sent as it is, for the server to explain.
  async function shrink(input) {
    const picture = await createImageBitmap(input.files[0]).catch(() => null);
    if (!picture) return;
    const side = Math.min(picture.width, picture.height);
    const canvas = Object.assign(document.createElement("canvas"), { width: 256, height: 256 });
    const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
    context.drawImage(picture, (picture.width - side) / 2, (picture.height - side) / 2, side, side, 0, 0, 256, 256);
    let src = canvas.toDataURL("image/webp", 0.85);
    if (!src.startsWith("data:image/webp")) src = canvas.toDataURL("image/jpeg", 0.85);
    input.form.elements.avatarUrl.value = src;
    input.form.querySelector(".portrait").replaceWith(Object.assign(new Image(), { src, alt: "", className: "avatar portrait" }));
    input.value = "";
  }

  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-avatar]") && target.files.length) shrink(target);
    if (target.matches("[data-tick-all]")) for (const box of target.form.querySelectorAll('[name="id"]')) box.checked = target.checked;
  });

  // data-undo="seconds" holds a form back for that long, until it is reset or the page is left.
  for (const form of document.querySelectorAll("[data-undo]")) {
    const bar = form.querySelector("[data-undo-bar]");
    let timer;
    const stop = () => {
      clearInterval(timer);
      bar.hidden = true;
    };
    form.addEventListener("reset", stop);
    addEventListener("pagehide", stop);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      stop();
      form.querySelector("dialog").close();
      const left = bar.querySelector("b");
      left.textContent = form.dataset.undo;
      bar.hidden = false;
      bar.querySelector("button").focus();
      timer = setInterval(() => {
        if (--left.textContent > 0) return;
        stop();
        form.submit();
      }, 1000);
    });
  }

  // New messages refresh the list, unless that would disturb the reader. A hidden tab
  // gives up its stream, since a browser allows a site only six connections.
  const live = document.querySelector("[data-inbox-stream]");
  if (!live) return;
  const address = new URL(live.dataset.inboxStream, location);
  let stream, pending;
  function refresh() {
    pending = null;
    const board = document.getElementById("board");
    if (board.querySelector(":checked, [open]")) document.getElementById("arrived").hidden = false;
    else htmx.ajax("GET", board.dataset.self, { target: board, swap: "outerHTML" });
  }
  function listen() {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource(address);
    stream.addEventListener("new_message", ({ lastEventId }) => {
      address.searchParams.set("after", lastEventId);
      pending ??= setTimeout(refresh, 300);
    });
  }
  document.addEventListener("visibilitychange", listen);
  listen();
})();
