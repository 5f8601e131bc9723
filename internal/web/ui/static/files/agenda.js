// The agenda's pages: live updates, a click to create, and a drag to move.
// A time here is what the reader's clock shows, counted as if that were UTC.
(() => {
  const MINUTE = 60_000, HOUR = 60 * MINUTE, DAY = 24 * HOUR;
  const live = document.getElementById("live");
  const parse = (text) => Date.parse(text.includes("T") ? `${text}Z` : text);
  const dateOf = (time) => new Date(time).toISOString().slice(0, 10);
  const clockOf = (time) => new Date(time).toISOString().slice(11, 16);
  const grid = () => live.querySelector(".ag-grid");
  let drag;

  // Changing a form's start takes its end along.
  for (const form of document.querySelectorAll(".ag-form")) {
    const { start, startTime, end, endTime, recurrence, calendar, scope } = form.elements;
    const read = (date, clock) => parse(`${date.value}T${clock.value || "00:00"}`);
    let length;
    const measure = () => (length = read(end, endTime) - read(start, startTime));
    measure();
    form.addEventListener("change", ({ target }) => {
      const until = read(start, startTime) + length;
      if (target !== start && target !== startTime) measure();
      else if (length >= 0 && until && start.value < "9999") [end.value, endTime.value] = [dateOf(until), clockOf(until)];
      // Neither how it repeats nor its calendar is a property of one date.
      if (scope?.value === "one" && (target === recurrence || target === calendar || target.closest(".ag-repeat"))) scope.value = "all";
    });
  }
  if (!live) return;

  // The way back from an activity leads to the view that it was opened from.
  const viewKey = `view:${live.dataset.stream}`;
  if (live.matches(".agenda")) sessionStorage.setItem(viewKey, location.href);
  live.addEventListener("click", ({ target }) => {
    const back = target.closest("[data-back]");
    if (back) back.href = sessionStorage.getItem(viewKey) ?? back.href;
  });

  // A time grid opens at the working day, or where the reader left it.
  const scrollKey = `scroll:${location.search}`;
  if (grid()) grid().scrollTop = sessionStorage.getItem(scrollKey) ?? (live.querySelector("[data-timed]").offsetHeight * 7.5) / 24;
  addEventListener("pagehide", () => grid() && sessionStorage.setItem(scrollKey, grid().scrollTop));

  // The page is fetched again when its version is old, but never changed under a hand.
  let latest = live.dataset.version, shown = live.innerHTML, refreshing = false, source;
  const busy = () => drag || live.querySelector("dialog[open], :active") || (!getSelection().isCollapsed && live.contains(getSelection().anchorNode));
  async function refresh() {
    if (refreshing || latest === live.dataset.version) return;
    refreshing = true;
    let pause = 250;
    try {
      const wanted = latest;
      const reply = busy() ? undefined : await fetch(location.href);
      if (reply?.status >= 500) throw new Error(reply.statusText);
      const page = reply && new DOMParser().parseFromString(await reply.text(), "text/html");
      if (page && !busy()) show(page.getElementById("live"), wanted);
    } catch {
      pause = 5000;
    }
    setTimeout(() => {
      refreshing = false;
      refresh();
    }, pause);
  }

  function show(fresh, version) {
    live.dataset.version = version;
    if (!fresh) return location.reload();
    if (fresh.innerHTML === shown) return;
    shown = fresh.innerHTML;
    const controls = () => [...live.querySelectorAll("a, button, input, summary, [tabindex]")];
    const top = grid()?.scrollTop, focused = live.contains(document.activeElement) && document.activeElement.outerHTML;
    const open = [...live.querySelectorAll("details")].map((details) => details.open);
    live.replaceChildren(...fresh.childNodes);
    live.querySelectorAll("details").forEach((details, i) => (details.open = open[i] ?? details.open));
    if (top) grid()?.scrollTo(0, top);
    if (focused) controls().find((control) => control.outerHTML === focused)?.focus({ preventScroll: true });
  }

  // Some things change with no new version: the hour, and the last good sync.
  setInterval(() => {
    if (document.hidden) return;
    live.dataset.version = "";
    refresh();
  }, 60000);

  // A hidden tab gives its connection up, since a browser has only a few for each site.
  function listen() {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(live.dataset.stream);
    source.addEventListener("version", ({ data }) => {
      latest = data;
      refresh();
    });
    source.addEventListener("error", ({ target }) => target.readyState === EventSource.CLOSED && setTimeout(listen, 10_000));
  }
  document.addEventListener("visibilitychange", listen);
  listen();
  if (!live.matches("[data-editable]")) return;

  // timeAt returns the time under the pointer in a day's cell or column.
  function timeAt(cell, y) {
    const { top, height } = cell.getBoundingClientRect();
    return parse(cell.dataset.date) + (cell.matches("[data-timed]") ? Math.min(Math.max((y - top) / height, 0), 0.999) * DAY : 0);
  }

  live.addEventListener("click", (event) => {
    const cell = event.target.closest("[data-date]");
    if (drag?.moved) return event.preventDefault();
    if (!cell || event.target.closest("a")) return;
    const dialog = document.getElementById("quick"), form = dialog.querySelector("form"), at = timeAt(cell, event.clientY);
    const from = cell.matches("[data-timed]") ? at - (at % (30 * MINUTE)) : at + 9 * HOUR;
    const values = { start: dateOf(from), startTime: clockOf(from), end: dateOf(from + HOUR), endTime: clockOf(from + HOUR) };
    for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
    form.elements.allDay.checked = cell.matches("[data-all-day]");
    form.dispatchEvent(new Event("change"));
    dialog.showModal();
    form.elements.title.focus();
  });

  // A finger scrolls, unless it first rests on an activity for this long.
  const HOLD = 350;
  const ghost = Object.assign(document.createElement("div"), { className: "ag-ghost" });
  live.addEventListener("pointerdown", (event) => {
    const item = event.target.closest("[data-start]"), cell = item?.closest("[data-date]");
    if (!item || event.button !== 0 || !event.isPrimary) return;
    drag = { item, x: event.clientX, y: event.clientY, grabbed: timeAt(cell, event.clientY), timed: cell.matches("[data-timed]") };
    if (event.pointerType === "touch") drag.holding = setTimeout(lift, HOLD);
  });

  function lift() {
    Object.assign(drag, { holding: undefined, moved: true });
    live.classList.add("dragging");
    drag.item.classList.add("dragged");
  }
  live.addEventListener("touchmove", (event) => drag?.moved && event.preventDefault(), { passive: false });
  live.addEventListener("contextmenu", (event) => (drag?.holding || drag?.moved) && event.preventDefault());

  function clearMarks() {
    ghost.remove();
    live.querySelector(".target")?.classList.remove("target");
  }

  addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
    if (!drag || drag.ended || (!drag.moved && Math.hypot(x - drag.x, y - drag.y) <= 5)) return;
    if (drag.holding) return endDrag(false);
    const cell = document.elementsFromPoint(x, y).find((el) => el.matches(drag.timed ? "[data-timed]" : ".ag-cell"));
    lift();
    clearMarks();
    drag.to = undefined;
    if (!cell) return;
    drag.to = parse(drag.item.dataset.start) + timeAt(cell, y) - drag.grabbed;
    if (!drag.timed) return cell.classList.add("target");
    drag.to = Math.round(drag.to / (15 * MINUTE)) * 15 * MINUTE;
    ghost.textContent = clockOf(drag.to);
    ghost.style.top = `${(100 * Math.max(drag.to - parse(cell.dataset.date), 0)) / DAY}%`;
    ghost.style.height = `${drag.item.offsetHeight}px`;
    cell.append(ghost);
  });

  function endDrag(drop) {
    if (!drag || drag.ended) return;
    const { item, to } = drag;
    drag.ended = true;
    clearTimeout(drag.holding);
    clearMarks();
    live.classList.remove("dragging");
    item.classList.remove("dragged");
    // The click that follows a drag has to find it.
    setTimeout(() => (drag = undefined));
    if (drop && to !== undefined && to !== parse(item.dataset.start)) move(item, to);
  }
  addEventListener("pointerup", () => endDrag(true));
  addEventListener("pointercancel", () => endDrag(false));
  addEventListener("keydown", ({ key }) => key === "Escape" && endDrag(false));

  function move(item, to) {
    const start = item.dataset.start.includes("T") ? `${dateOf(to)}T${clockOf(to)}` : dateOf(to);
    const send = (scope) => htmx.ajax("POST", `${item.pathname}/move${item.search}`, { source: live, swap: "none", values: { start, scope } });
    if (!item.search) return send("");
    const dialog = document.getElementById("move"), form = dialog.querySelector("form");
    form.reset();
    form.onsubmit = () => void send(form.elements.scope.value);
    dialog.showModal();
  }
})();
