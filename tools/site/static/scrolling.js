// A phone shows no scroll bars, so whatever is too wide says so in words.
(({ sign }) =>
  document.addEventListener("DOMContentLoaded", () => {
    const boxes = ".pst-scrollable-table-container, .cell_output .output, math[display=block]";
    for (const outer of document.querySelectorAll(`article :is(${boxes})`)) {
      const box = outer.querySelector(":scope > .highlight pre") ?? outer;
      const note = document.createElement("div");
      Object.assign(note, { className: "scroll-sign", textContent: sign, hidden: true });
      outer.before(note);
      const margin = parseFloat(getComputedStyle(box).paddingRight) + 1;
      const look = () => (note.hidden = box.scrollWidth <= box.clientWidth + margin);
      new ResizeObserver(look).observe(box);
      document.fonts.ready.then(look);
    }
  }))(document.currentScript.dataset);
