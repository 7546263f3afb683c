() => [...document.querySelectorAll("svg")].flatMap((svg) => {
  const drawing = svg.querySelector("g");
  const nodes = [...drawing.querySelectorAll("[data-key]")].map((node) => {
    const {cx, cy, r} = node.firstChild;
    return {node, x: cx.baseVal.value, y: cy.baseVal.value, r: r.baseVal.value};
  });
  // A text's box includes leading, in which nothing is drawn.
  const boxOf = (text) => { const b = text.getBBox(); return [b.x, b.y + 2, b.x + b.width, b.y + b.height - 2]; };
  const gap = ([left, top, right, bottom], {x, y}) => Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
  const labels = [...drawing.lastChild.querySelectorAll("text")].map(boxOf);
  const points = [...drawing.querySelectorAll(":scope > path")].flatMap((path) => {
    const length = path.getTotalLength(), count = Math.ceil(length / 7);
    return Array.from({length: count + 1}, (_, i) => path.getPointAtLength(length * i / count));
  });
  const found = [];
  labels.forEach((a, i) => {
    if (labels.slice(0, i).some((b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3])) found.push("label on label");
    if (nodes.some((node) => gap(a, node) < node.r)) found.push("label on node");
    if (points.some((point) => gap(a, point) < 0.5)) found.push("label on edge");
  });
  for (const a of nodes) {
    const from = ({x, y}) => Math.hypot(x - a.x, y - a.y);
    if (nodes.some((b) => a !== b && from(b) < a.r + b.r)) found.push("node on node");
    if (points.some((point) => from(point) < a.r - 2)) found.push("edge through node");
    for (const [left, top, right, bottom] of [...a.node.querySelectorAll("text")].map(boxOf)) {
      if (Math.max(from({x: left, y: top}), from({x: right, y: bottom})) > a.r) found.push("text outside node");
    }
  }
  const frame = svg.getBoundingClientRect();
  for (const group of svg.querySelectorAll(":scope > g")) {
    const box = group.getBoundingClientRect();
    if (box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom) found.push("cut off");
  }
  return found.map((what) => `${svg.ariaLabel}: ${what}`);
})
