// Not a module, so that it also runs in a page that is opened as a file, where modules do not.

addEventListener("click", ({ target }) => {
  const picked = target.closest(".option");
  for (const option of picked?.parentElement.children ?? []) option.setAttribute("aria-pressed", option === picked);
});

// A formula that is too wide for the screen shrinks, and scrolls only if that is not enough.
function fitFormulas() {
  for (const formula of document.querySelectorAll("article .display-math")) {
    formula.style.fontSize = "";
    const share = formula.clientWidth / formula.scrollWidth;
    if (share < 1) formula.style.fontSize = `${Math.max(0.7, 0.98 * share)}em`;
  }
}
document.fonts.ready.then(fitFormulas);
for (const change of ["resize", "toggle", "pagechange"]) addEventListener(change, fitFormulas, true);

function warn(text) {
  const notice = Object.assign(document.createElement("p"), { textContent: text });
  document.querySelector(".notices").append(notice);
}

if (location.protocol !== "file:") {
  import("./navigation.js").catch((problem) => {
    warn(`This page's scripts could not load, so it shows saved results. (${problem.message})`);
  });
} else if (document.body.classList.contains("live-site")) {
  warn(
    "This page was opened as a file, where browsers do not start Python, so it shows saved " +
      "results. To make it live, run “python -m http.server” in its folder, and open the address.",
  );
}
