"use strict";
// The keys of the marking page. pages.js saves its form, and keeps what is typed until then.
(() => {
  const RENEW_LEASE_MS = 60000;
  const TYPED_IN = "textarea, select, input:not([type=checkbox])";
  const form = () => document.querySelector(".mark-form");
  const fields = () => [...document.querySelectorAll(".criterion input")];
  const pointsIn = (field) => Number(field.value.replace(",", "."));
  const isFull = (field) => field.value !== "" && pointsIn(field) === Number(field.dataset.most);
  let keysAreOn = stored((storage) => storage.getItem("marking keys")) !== "off";
  let isInUse = false;

  function stored(use) {
    try {
      return use(localStorage);
    } catch {
      return null; // A frame in an LMS may have no storage.
    }
  }

  function showPoints() {
    if (!form()) return;
    for (const field of fields()) {
      const points = pointsIn(field);
      const isWithin = points >= 0 && points <= Number(field.dataset.most);
      field.setCustomValidity(isWithin ? "" : `Write a number from 0 to ${field.dataset.most}.`);
      const toggle = field.parentElement.querySelector(".toggle");
      toggle.setAttribute("aria-pressed", isFull(field) || (points > 0 && "mixed"));
    }
    const sum = fields().reduce((total, field) => total + (pointsIn(field) || 0), 0);
    const isBegun = fields().some(({ value }) => value);
    form().querySelector("output").value = isBegun ? +sum.toFixed(4) : "–";
    if (isBegun) form().querySelector(".no-points").textContent = "";
  }

  function setPoints(pointsFor) {
    for (const field of fields()) field.value = pointsFor(field);
    fields()[0]?.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // The first key gives the other criteria 0, in plain sight. An untouched rubric cannot be saved.
  function toggle(chosen) {
    const flipped = isFull(chosen) ? "0" : chosen.dataset.most;
    setPoints((field) => (field === chosen ? flipped : field.value || "0"));
  }

  function save() {
    if (fields().some(({ value }) => value)) return form().requestSubmit();
    // The browser would move into a field, where the number keys no longer choose criteria.
    form().querySelector(".no-points").textContent = "Give points first: a number key, F or 0.";
    leaveField();
  }

  const leaveField = () => document.getElementById("whose")?.focus({ preventScroll: true });
  const inForm = {
    0: () => setPoints(() => "0"),
    f: () => setPoints((field) => field.dataset.most),
    p: () => {
      fields()[0].focus();
      fields()[0].select();
    },
    c: () => form().elements.comment.focus(),
    b: () => form().querySelector("[data-bank=pick]").click(),
    // One Enter too many must not replace a colleague's mark.
    Enter: () => "contested" in form().dataset || save(),
  };

  function commandFor(event) {
    // On a French keyboard the row of digits types other signs.
    const digit = event.key !== "?" && /^Digit(\d)$/.exec(event.code)?.[1];
    const key = digit || (event.key.length === 1 ? event.key.toLowerCase() : event.key);
    if (key === "Enter" && event.target.closest("a, button, summary")) return null;
    if (form() && Object.hasOwn(inForm, key)) return inForm[key];
    const controls = [...document.querySelectorAll("[data-key]:is(a, button, input)")];
    const control = controls.find(({ dataset }) => dataset.key.split(" ").includes(key));
    return control && (() => control.click());
  }

  document.addEventListener("keydown", (event) => {
    isInUse = true;
    if (event.isComposing || document.querySelector("dialog[open]")) return;
    const { key, target, ctrlKey, metaKey, altKey } = event;
    let command;
    if (key === "Enter" && (ctrlKey || metaKey) && form() && !target.closest("a")) command = save;
    else if (key === "Escape" && target.closest(".mark-form")) command = leaveField;
    else if (key === "Enter" && target.matches(".mark-form input")) command = inForm.Enter;
    else if (keysAreOn && !ctrlKey && !metaKey && !altKey && !target.matches(TYPED_IN)) {
      command = commandFor(event);
    }
    if (!command) return;
    event.preventDefault();
    // While a save is under way, a key would act on an answer that is about to go.
    if (!event.repeat && form()?.ariaBusy !== "true") command();
  });

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-keys]")) document.querySelector("dialog.keys").showModal();
    if (target.matches(".toggle") && form().ariaBusy !== "true") {
      toggle(target.parentElement.querySelector("input"));
      leaveField();
    }
    showPoints(); // "Discard" changes the fields without an event.
  });

  document.addEventListener("input", ({ target }) => {
    if (target.matches("[data-keys-on]")) {
      keysAreOn = target.checked;
      stored((storage) => storage.setItem("marking keys", keysAreOn ? "on" : "off"));
    }
    showPoints();
  });

  for (const name of ["pointermove", "scroll"]) addEventListener(name, () => (isInUse = true));
  setInterval(() => {
    if (!isInUse || !form()) return;
    isInUse = false;
    const body = new URLSearchParams(new FormData(form()));
    // A lease that cannot be renewed only lapses.
    fetch(form().dataset.lease, { method: "POST", body }).catch(() => {});
  }, RENEW_LEASE_MS);

  function arrive() {
    document.title = document.querySelector("h1").textContent;
    document.querySelector("[data-keys-on]").checked = keysAreOn;
    // Reloading, or coming back from the student's work, then shows this same answer.
    if (form()) history.replaceState(null, "", form().dataset.address);
    showPoints();
  }

  document.addEventListener("page-updated", ({ detail: { isSaved } }) => {
    arrive();
    if (!isSaved) return;
    leaveField();
    scrollTo(0, 0);
  });

  document.documentElement.classList.add("has-keys");
  arrive();
  leaveField();
})();
