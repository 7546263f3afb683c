"use strict";

// Forms that have `data-card` are saved without leaving the page, whose <main> is then replaced.
// What was typed in the other cards is put back, with the hidden fields that it was typed under:
// under fresh ones, it would overwrite a colleague's change that its author has not seen.
(() => {
  const ANSWER_WAIT_MS = 90000;
  const texts = document.getElementById("form-texts").dataset;
  const drafts = new Map();
  const asServed = new WeakMap();
  const edited = new WeakSet();
  const saving = new Set();
  let canStore = true;
  let lastSave = Promise.resolve();

  const cards = () => [...document.querySelectorAll("form[data-card]")];
  const otherForms = () => [...document.querySelectorAll("main form:not([data-card])")];
  const cardNamed = (name) => cards().find((form) => form.dataset.card === name);
  const isTicked = (field) => field.type === "checkbox" || field.type === "radio";
  const fieldsOf = (form) =>
    [...form.querySelectorAll("input[name], select[name], textarea[name]")].filter(
      (field) => field.name !== "csrf" && field.type !== "file",
    );
  const keyOf = (field) =>
    `${field.name} ${fieldsOf(field.form).filter(({ name }) => name === field.name).indexOf(field)}`;
  const valueOf = (field) => (isTicked(field) ? field.checked : field.value);
  const read = (form) => Object.fromEntries(fieldsOf(form).map((f) => [keyOf(f), valueOf(f)]));

  function fill(form, values) {
    for (const field of fieldsOf(form)) {
      if (keyOf(field) in values) field[isTicked(field) ? "checked" : "value"] = values[keyOf(field)];
    }
  }

  // A frame in an LMS may have no storage. Drafts then last as long as the page.
  function stored(use) {
    try {
      return use(sessionStorage);
    } catch {
      canStore = false;
    }
  }

  function keep(name, values) {
    drafts.set(name, values);
    stored((storage) => storage.setItem(`draft ${name}`, JSON.stringify(values)));
  }

  function forget(name) {
    drafts.delete(name);
    stored((storage) => storage.removeItem(`draft ${name}`));
    cardNamed(name)?.querySelector(".unsaved")?.remove();
  }

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  function discardButton(discard) {
    const button = Object.assign(element("button", "", texts.discard), { type: "button" });
    button.addEventListener("click", discard);
    return button;
  }

  function restoreDrafts() {
    // Forms that share a name could get each other's text, so they are left to the browser.
    const names = cards().map((form) => form.dataset.card);
    for (const form of cards()) {
      const name = form.dataset.card;
      if (names.indexOf(name) !== names.lastIndexOf(name)) delete form.dataset.card;
    }
    for (const form of cards()) {
      const name = form.dataset.card;
      asServed.set(form, read(form));
      const draft = drafts.get(name) ?? stored((s) => JSON.parse(s.getItem(`draft ${name}`)));
      if (!draft) continue;
      drafts.set(name, draft);
      fill(form, draft);
      const discard = discardButton(() => {
        fill(form, asServed.get(form));
        forget(name);
        form.querySelector("button")?.focus();
      });
      form.append(element("p", "unsaved", texts.unsaved, " ", discard));
      unfold(form);
    }
  }

  function unfold(inner) {
    for (let fold = inner.closest("details"); fold; fold = fold.parentElement.closest("details")) {
      fold.open = true;
    }
  }

  function typedIn(form) {
    const typed = fieldsOf(form).filter((f) => !isTicked(f) && f.type !== "hidden" && f.value);
    return typed.map((field) => field.selectedOptions?.[0].text ?? field.value).join("\n");
  }

  // What was typed in a card that the new page lacks stays in sight, to be copied.
  function leftOver(form) {
    const note = element("div", "banner partial left-over", texts.gone);
    const discard = discardButton(() => {
      forget(form.dataset.card);
      note.remove();
    });
    note.append(element("pre", "", typedIn(form)), discard);
    return note;
  }

  // A search or an upload stays as it is, since a chosen file cannot be typed back.
  function keepOtherForms(old) {
    const fresh = otherForms();
    if (fresh.length !== old.length) return;
    old.forEach((form, index) => {
      if (edited.has(form) || form.querySelector("[type=file]")) fresh[index].replaceWith(form);
    });
  }

  function placeOfFocus() {
    const form = document.activeElement?.closest("form[data-card]");
    if (!form) return () => false;
    const { selectionStart, selectionEnd } = document.activeElement;
    const index = [...form.elements].indexOf(document.activeElement);
    return () => {
      const field = cardNamed(form.dataset.card)?.elements[index];
      field?.focus({ preventScroll: true });
      if (field?.selectionStart != null) field.setSelectionRange(selectionStart, selectionEnd);
      return Boolean(field);
    };
  }

  function showPage(page, name, isSaved) {
    const main = document.querySelector("main");
    const old = cards();
    const others = otherForms();
    const at = old.findIndex((form) => form.dataset.card === name);
    const top = old[at]?.getBoundingClientRect().top;
    const refocus = placeOfFocus();
    const summaries = (selector) => [...main.querySelectorAll(`${selector} > summary`)];
    const unfolded = new Set(summaries("details[open]").map((summary) => summary.textContent));
    const notes = [...main.querySelectorAll(".left-over")];

    main.replaceChildren(...page.querySelector("main").childNodes);
    for (const summary of summaries("details")) {
      if (unfolded.has(summary.textContent)) unfold(summary);
    }
    const same = cardNamed(name);
    if (isSaved || same) forget(name);
    restoreDrafts();
    if (same && !isSaved && typedIn(same)) {
      asServed.delete(same);
      keep(name, read(same));
    }
    keepOtherForms(others);
    const lost = old.filter((f) => drafts.has(f.dataset.card) && !cardNamed(f.dataset.card));
    notes.push(...lost.filter(typedIn).map(leftOver));

    const notice = main.querySelector("[data-notice]");
    const before = old.slice(0, Math.max(at, 0)).map((form) => cardNamed(form.dataset.card));
    const anchor = same ?? before.findLast(Boolean);
    const shown = notice ? [notice, ...notes] : notes;
    if (anchor) putAfter(anchor, ...shown);
    else main.querySelector("header").after(...shown);
    if (same && top !== undefined) scrollBy(0, same.getBoundingClientRect().top - top);
    if (!refocus() && notice) Object.assign(notice, { tabIndex: -1 }).focus({ preventScroll: true });
    notice?.scrollIntoView({ block: "nearest" });
    document.dispatchEvent(new CustomEvent("page-updated", { detail: { form: same, isSaved } }));
  }

  function putAfter(form, ...notes) {
    unfold(form);
    (form.parentElement.closest(".actions, .banner") ?? form).after(...notes);
  }

  function showFailure(name, text) {
    document.querySelector("[data-notice]")?.remove();
    const notice = element("p", "banner failed", text);
    notice.setAttribute("role", "alert");
    notice.dataset.notice = "";
    const form = cardNamed(name);
    if (form) putAfter(form, notice);
    else document.querySelector("main header").after(notice);
    notice.scrollIntoView({ block: "nearest" });
  }

  async function save(name, address, body) {
    let response, page;
    try {
      const signal = AbortSignal.timeout(ANSWER_WAIT_MS);
      response = await fetch(address, { method: "POST", body, signal });
      page = new DOMParser().parseFromString(await response.text(), "text/html");
    } catch {
      return showFailure(name, texts.unsent);
    }
    // A proxy's or a network's own page says nothing of what became of the form.
    if (!page.getElementById("form-texts")) return showFailure(name, texts.unsent);
    if (response.ok && new URL(response.url).pathname !== new URL(address, location).pathname) {
      forget(name);
      return location.assign(response.url);
    }
    if (response.ok || page.querySelector("[data-notice]")) return showPage(page, name, response.ok);
    const advice = drafts.size ? (canStore ? texts.stored : texts.unstored) : "";
    showFailure(name, `${page.querySelector("[role=alert]")?.textContent ?? ""} ${advice}`);
  }

  function setBusy(name, isBusy) {
    saving[isBusy ? "add" : "delete"](name);
    const form = cardNamed(name);
    if (!form) return;
    form.ariaBusy = isBusy;
    // What was typed meanwhile would be taken for saved.
    for (const field of fieldsOf(form)) field.readOnly = isBusy;
  }

  document.addEventListener("input", ({ target: { form } }) => {
    if (!form) return;
    edited.add(form);
    if (!form.dataset.card) return;
    const values = read(form);
    const isAsServed = JSON.stringify(values) === JSON.stringify(asServed.get(form));
    if (isAsServed) forget(form.dataset.card);
    else keep(form.dataset.card, values);
  });

  // On the window, so that a page's own listeners come first and can cancel it.
  addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    const name = form.dataset.card;
    if (!name || event.defaultPrevented) return;
    event.preventDefault();
    if (saving.has(name)) return;
    const body = new URLSearchParams(new FormData(form));
    if (submitter?.name) body.append(submitter.name, submitter.value);
    const address = form.getAttribute("action") ?? location.href;
    setBusy(name, true);
    // One at a time, so that an older page never replaces a newer one.
    lastSave = lastSave
      .then(() => save(name, address, body))
      .catch(reportError)
      .then(() => setBusy(name, false));
  });

  addEventListener("beforeunload", (event) => {
    if (drafts.size && !canStore) event.preventDefault();
  });

  restoreDrafts();
})();
