"use strict";
// The picker of the comment bank. It asks for the bank each time, so a colleague's entries show.
(() => {
  const { bankUrl, csrf } = document.currentScript.dataset;
  const FAILED = "The bank cannot be reached. Try again.";
  const dialog = document.createElement("dialog");
  dialog.className = "bank";
  dialog.setAttribute("aria-label", "Comment bank");
  dialog.innerHTML = `
    <div>
      <label>Find a comment
        <input role="combobox" aria-controls="bank-entries" aria-expanded="true" autocomplete="off">
      </label>
      <button type="button">Close</button>
    </div>
    <ul id="bank-entries" role="listbox" aria-label="Comments, the most used first"></ul>
    <p class="muted small" role="status"></p>`;
  const [search, close, list, status] = dialog.querySelectorAll("input, button, ul, p");
  let field, entries = [], shown = [], chosen = 0, loading;

  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

  function span(text, className = "") {
    return Object.assign(document.createElement("span"), { textContent: text, className });
  }

  function choose(index) {
    chosen = index;
    [...list.children].forEach((item, at) => item.setAttribute("aria-selected", at === index));
    const item = list.children[index];
    if (!item) return search.removeAttribute("aria-activedescendant");
    search.setAttribute("aria-activedescendant", item.id);
    item.scrollIntoView({ block: "nearest" });
  }

  function show() {
    const words = plain(search.value).split(/\s+/);
    shown = entries.filter(({ text }) => words.every((word) => plain(text).includes(word)));
    list.replaceChildren(...shown.map(({ text, uses }, index) => {
      const item = Object.assign(document.createElement("li"), { id: `bank-entry-${index}` });
      item.setAttribute("role", "option");
      item.append(span(text), span(uses ? `used ${uses}×` : "", "muted small"));
      item.addEventListener("click", () => insert(text));
      return item;
    }));
    list.hidden = !shown.length;
    search.setAttribute("aria-expanded", shown.length > 0);
    status.textContent = shown.length ? "The arrow keys choose, and Enter inserts."
      : entries.length ? "No comment has these words."
      : "The bank is empty. Write a comment, then choose “Add to the bank”.";
    choose(0);
  }

  async function load() {
    entries = [];
    show();
    status.textContent = "Loading…";
    try {
      entries = await (await fetch(bankUrl)).json();
      show();
    } catch {
      status.textContent = FAILED;
    }
  }

  function pick(textarea) {
    field = textarea;
    search.value = "";
    document.body.append(dialog);
    dialog.showModal();
    loading = load();
  }

  function insert(text) {
    dialog.close();
    const end = field.selectionEnd;
    const gap = (neighbour) => (/\S/.test(neighbour ?? "") ? " " : "");
    field.focus();
    field.setRangeText(gap(field.value[end - 1]) + text + gap(field.value[end]), end, end, "end");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  async function keep(textarea, said) {
    const selected = textarea.value.slice(textarea.selectionStart, textarea.selectionEnd);
    const body = new URLSearchParams({ csrf, comment: selected.trim() || textarea.value });
    try {
      said.textContent = (await (await fetch(bankUrl, { method: "POST", body })).json()).said;
    } catch {
      said.textContent = FAILED;
    }
  }

  search.addEventListener("input", show);
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("keydown", async (event) => {
    event.stopPropagation(); // The page's own shortcuts wait while the bank is open.
    if (event.target !== search || event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step && event.key !== "Enter") return;
    event.preventDefault();
    await loading;
    if (!shown.length || !dialog.open) return;
    if (step) choose((chosen + step + shown.length) % shown.length);
    else insert(shown[chosen].text);
  });
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button[data-bank]");
    if (!button) return;
    const textarea = button.form.querySelector("textarea");
    if (button.dataset.bank === "pick") pick(textarea);
    else keep(textarea, button.parentElement.querySelector("[role=status]"));
  });
  document.addEventListener("keydown", (event) => {
    const { form } = event.target;
    if (!event.altKey || event.ctrlKey || event.code !== "KeyB") return;
    if (!form?.querySelector("[data-bank]")) return;
    event.preventDefault();
    pick(form.querySelector("textarea"));
  });
})();
