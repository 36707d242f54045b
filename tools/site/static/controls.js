// Shows the view that tools/site/controls.py stored for the sliders' positions.
document.addEventListener("DOMContentLoaded", () => {
  for (const explorer of document.querySelectorAll(".explorer")) {
    const { labels, views, pieces } = JSON.parse(explorer.querySelector("script").text);
    const sliders = [...explorer.querySelectorAll("input")];
    const moving = explorer.querySelector(".moving");

    function show() {
      let view = 0;
      sliders.forEach((slider, which) => {
        view = view * labels[which].length + slider.valueAsNumber;
        slider.nextElementSibling.textContent = labels[which][slider.value];
        slider.setAttribute("aria-valuetext", labels[which][slider.value]);
      });
      const [results, ...shapes] = views[view].map((piece) => pieces[piece]);
      explorer.querySelector("[role=status]").innerHTML = results;
      if (moving) moving.innerHTML = shapes.join("");
    }

    explorer.addEventListener("input", show);
    show();
  }
});
