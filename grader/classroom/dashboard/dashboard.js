
// The same as `folded` in spelling.py.
const LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", æ: "ae", œ: "oe", þ: "th", ß: "ss", ς: "σ", "’": "'" };
const folded = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/[^ -~]/g, (letter) => LETTERS[letter] ?? letter);

function manageClass(table) {
  const AT_FIRST = 100;
  const [search, shown, showAll] = ["search", "shown", "all"].map((id) => document.getElementById(id));
  const body = table.tBodies[0];
  const rows = [...body.rows].map((row) => ({
    row,
    text: folded([...row.cells].filter((cell) => !cell.matches(".align-right, .work-link")).map((cell) => cell.textContent).join(" ")),
  }));
  const collator = new Intl.Collator("en", { numeric: true });
  let limit = AT_FIRST;

  function show() {
    const words = folded(search.value).split(/\s+/);
    const found = rows.filter(({ text }) => words.every((word) => text.includes(word)));
    const visible = found.slice(0, limit);
    body.replaceChildren();
    for (const { row } of visible) body.append(row);
    shown.textContent = `${visible.length} of ${rows.length}`;
    showAll.textContent = `Show all ${found.length}`;
    showAll.parentElement.hidden = found.length === visible.length;
  }

  function sort(heading) {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const compare = heading.matches(".align-right") ? (a, b) => a - b : collator.compare;
    for (const each of rows) {
      const cell = each.row.cells[heading.cellIndex];
      each.value = cell.dataset.value ?? folded(cell.textContent);
    }
    // No score is not a low score, so blanks stay last either way.
    rows.sort((a, b) => !a.value - !b.value || sign * compare(a.value, b.value));
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    show();
  }

  function showEveryone() {
    limit = Infinity;
    show();
  }

  const headings = table.tHead.querySelectorAll("th:not(.work-link)");
  for (const heading of headings) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    button.addEventListener("click", () => sort(heading));
    heading.append(button);
  }
  search.addEventListener("input", show);
  showAll.addEventListener("click", showEveryone);
  addEventListener("beforeprint", () => {
    showEveryone();
    for (const mistake of document.querySelectorAll(".mistake")) mistake.open = true;
  });
  sort(headings[0]);
}

manageClass(document.getElementById("class"));
