"use strict";

function animate(replay) {
  const steps = [...replay.querySelectorAll(".step")];
  const last = steps.length - 1;
  const wrong = steps.findIndex((step) => step.classList.contains("wrong"));
  const buttons = replay.querySelectorAll("[data-go]");
  let current = 0;

  const target = (move) =>
    Math.max(0, Math.min(last, { previous: current - 1, next: current + 1, first: 0, last, wrong }[move]));

  function colour(index) {
    const states = new Map(Object.entries(JSON.parse(steps[index].dataset.states)));
    for (const part of replay.querySelectorAll("[data-key]")) {
      part.dataset.state = states.get(part.dataset.key) ?? "";
    }
    for (const line of replay.querySelectorAll("[data-line]")) {
      line.removeAttribute("aria-current");
      if (line.dataset.line !== steps[index].dataset.at) continue;
      line.setAttribute("aria-current", "step");
      // Only the listing scrolls, not the page.
      const listing = line.parentElement;
      listing.scrollTop = line.offsetTop - (listing.clientHeight - line.offsetHeight) / 2;
    }
  }

  function show(index) {
    current = index;
    steps.forEach((step, other) => step.classList.toggle("shown", other === index));
    colour(index);
    // A disabled button would drop the focus, and the arrow keys with it.
    for (const button of buttons) button.setAttribute("aria-disabled", target(button.dataset.go) === index);
  }

  function go(move) {
    show(target(move));
    const said = [...steps[current].querySelectorAll(":scope > p")].map((line) => line.textContent);
    replay.querySelector("[role=status]").textContent = said.join(". ");
  }

  for (const button of buttons) button.addEventListener("click", () => go(button.dataset.go));
  replay.addEventListener("keydown", (event) => {
    const move = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" }[event.key];
    const table = event.target.closest(".scroll");
    if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
    if (table && table.scrollWidth > table.clientWidth) return;
    event.preventDefault();
    if (table) replay.focus({ preventScroll: true });
    go(move);
  });
  addEventListener("beforeprint", () => colour(wrong < 0 ? last : wrong));
  addEventListener("afterprint", () => colour(current));
  replay.closest("details")?.addEventListener("toggle", () => colour(current));
  replay.tabIndex = -1;
  show(0);
}

function offerCopy(button) {
  const label = button.textContent;
  const code = button.closest(".snippet").querySelector("code");
  button.addEventListener("click", async () => {
    // Where the clipboard is denied, as in an LMS's frame, the lines are left selected.
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent);
    } catch {
      return;
    }
    button.textContent = button.dataset.copied;
    setTimeout(() => (button.textContent = label), 2000);
  });
}

document.body.classList.add("live");
document.querySelectorAll(".replay").forEach(animate);
document.querySelectorAll("[data-copied]").forEach(offerCopy);
