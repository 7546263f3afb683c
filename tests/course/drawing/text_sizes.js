() => [...document.querySelectorAll("figure svg, figure img")].map((drawing) => {
  // An image's text is out of reach, so it is measured in a copy of the same width.
  let svg = drawing;
  if (drawing.tagName === "IMG") {
    const holder = document.body.appendChild(document.createElement("div"));
    holder.innerHTML = atob(drawing.src.split(",")[1]);
    svg = holder.firstChild;
    svg.style.width = `${drawing.getBoundingClientRect().width}px`;
  }
  const sizes = [...svg.querySelectorAll("text")].map(
    (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
  );
  if (svg !== drawing) svg.parentNode.remove();
  const frame = drawing.closest(".scroll") ?? drawing.parentNode;
  return {
    name: drawing.ariaLabel ?? drawing.alt,
    smallest: Math.min(99, ...sizes),
    scrolls: frame.scrollWidth > frame.clientWidth,
  };
})
