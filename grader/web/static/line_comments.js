"use strict";
// Comments on a student's lines. One button travels among the lines, so they are one tab stop.
(() => {
  const LINE = "[data-file][data-line]";
  const FAILED = "It could not be saved. Your text is still here: try again, or copy it first.";
  const work = document.getElementById("work");
  const template = document.getElementById("comment-editor");
  const toolbar = document.querySelector(".commenting");
  const status = toolbar.querySelector("[role=status]");
  const lines = [...work.querySelectorAll(LINE)];
  const plus = button("+", "add-comment");

  function button(textContent, className) {
    return Object.assign(document.createElement("button"), { type: "button", textContent, className });
  }

  const isOpen = (line) => !line.closest("details:not([open])");

  function where(line) {
    const { cell, line: number } = line.dataset;
    if (line.matches(".text-cell")) return `cell ${cell}`;
    return cell ? `cell ${cell}, line ${number}` : `line ${number}`;
  }

  function moveTo(line, takesFocus) {
    const hadFocus = document.activeElement === plus;
    plus.remove();
    const words = (line.querySelector(":scope > code") ?? line).textContent.trim().slice(0, 120);
    plus.setAttribute("aria-label", `Comment on ${where(line)}: ${words || "blank"}`);
    line.append(plus);
    if (takesFocus || hadFocus) plus.focus({ preventScroll: true });
    if (takesFocus) plus.scrollIntoView({ block: "nearest" });
  }

  // The nearest line in that direction that is not folded away, and is `wanted`.
  function step(direction, wanted = () => true) {
    for (let at = lines.indexOf(plus.parentElement) + direction; lines[at]; at += direction) {
      if (wanted(lines[at]) && isOpen(lines[at])) return moveTo(lines[at], true);
    }
  }

  function lineAbove(element) {
    while (element && !element.matches(LINE)) element = element.previousElementSibling;
    return element;
  }

  function addEditButton(note) {
    const edit = button("Edit", "edit-comment");
    edit.setAttribute("aria-label", `Edit the comment on ${note.querySelector(".muted").textContent}`);
    note.querySelector(".about").append(edit);
  }

  const newKey = () => [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0")).join("");

  function openEditor(line, note) {
    const form = template.content.firstElementChild.cloneNode(true);
    const field = form.elements.comment;
    const key = note?.dataset.key ?? newKey();
    let isSending = false;

    function close(said = "") {
      form.remove();
      status.textContent = said;
      if (note) {
        note.hidden = false;
        note.classList.remove("overtaken");
      }
      if (line) moveTo(line, true);
      else note?.querySelector("button").focus();
    }

    function showAsItStands(markup) {
      note?.remove();
      form.insertAdjacentHTML("beforebegin", markup);
      note = markup ? form.previousElementSibling : null;
      if (note) addEditButton(note);
      form.querySelector("[value=delete]").hidden = !note;
    }

    async function send(action) {
      const values = { ...Object.fromEntries(new FormData(form)), ...line?.dataset };
      const body = new URLSearchParams({ ...values, action, key, seen: note?.dataset.seen ?? "" });
      const response = await fetch(template.dataset.address, { method: "POST", body });
      const answer = await response.json();
      if ("note" in answer) showAsItStands(answer.note);
      if (response.ok) return close(note ? "The comment is saved." : "The comment is deleted.");
      if (response.status === 409) note?.classList.add("overtaken");
      form.querySelector(".refusal").textContent = answer.said;
    }

    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (isSending) return;
      field.readOnly = isSending = true;
      await send(event.submitter?.value ?? "save").catch(() => {
        form.querySelector(".refusal").textContent = FAILED;
      });
      field.readOnly = isSending = false;
    });
    form.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
      if (event.key === "Escape" && field.value === field.defaultValue) close();
    });
    form.querySelector("[value=cancel]").addEventListener("click", () => close());
    form.querySelector("[value=delete]").hidden = !note;
    form.querySelector("label span").textContent = line ? `Comment on ${where(line)}` : "Comment";

    let last = note ?? line;
    while (!note && last.nextElementSibling?.matches(".pointed, .line-comment")) last = last.nextElementSibling;
    last.after(form);
    if (note) {
      field.defaultValue = note.querySelector(".said").textContent;
      note.hidden = true;
    } else form.dataset.adds = line.id;
    field.focus();
    field.selectionStart = field.value.length;
  }

  function comment(line) {
    moveTo(line);
    const begun = work.querySelector(`form[data-adds="${line.id}"]`);
    if (begun) begun.elements.comment.focus();
    else openEditor(line);
  }

  function firstInView() {
    const open = lines.filter(isOpen);
    const inView = open.find((line) => line.getBoundingClientRect().top >= 0);
    return open.find((line) => line.matches(":target")) ?? open.find((line) => line.matches(".flagged")) ?? inView;
  }

  work.addEventListener("click", ({ target }) => {
    const line = target.closest(LINE), note = target.closest(".edit-comment")?.closest(".line-comment");
    if (note) openEditor(lineAbove(note), note);
    else if (line && target.closest(".add-comment, .source > .number")) comment(line);
    else if (line) moveTo(line);
  });
  // Not on `pointerover`, which also fires when the keyboard scrolls the page under a still mouse.
  work.addEventListener("pointermove", ({ target, buttons }) => {
    const line = target.closest(LINE);
    if (line && !buttons && line !== plus.parentElement) moveTo(line);
  });
  plus.addEventListener("keydown", (event) => {
    const direction = { ArrowDown: 1, ArrowUp: -1, PageDown: 1, PageUp: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    step(direction, (line) => event.key.startsWith("Arrow") || line.dataset.line === "1");
  });
  addEventListener("hashchange", () => {
    const line = lines.find((each) => each.matches(":target"));
    if (line) moveTo(line, true);
  });
  addEventListener("beforeunload", (event) => {
    const fields = [...work.querySelectorAll("textarea")];
    if (fields.some((field) => field.value !== field.defaultValue)) event.preventDefault();
  });
  document.getElementById("pick-line").addEventListener("click", () => {
    const line = firstInView() ?? lines[0];
    for (let fold; (fold = line.closest("details:not([open])"));) fold.open = true;
    moveTo(line, true);
  });

  work.querySelectorAll(".line-comment").forEach(addEditButton);
  if (!lines.length) return;
  work.prepend(toolbar);
  toolbar.hidden = false;
  moveTo(firstInView() ?? lines[0]);
})();
