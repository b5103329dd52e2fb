// Makes a slide as large as the screen allows. slides.css says what --fit, from 0 to 1, scales.

const DESIGN = { width: 1280, height: 720 };

// Each way to lay out an explorer, and how much --fit it must gain to be taken over the first.
const LAYOUTS = [
  ["controls-beside", 0],
  ["controls-above", 0.05],
  ["all-beside", 0.05],
  ["controls-beside small-print", 0.1],
  ["all-beside small-print", 0.15],
];
const SHOWN_EXPLORER = ":scope.explorer .view:not([hidden]) .logreg-explorer";

// The stage is laid out at about the design's size on any screen, and then magnified.
export function fitStage(stage) {
  const scale = Math.min(innerWidth / DESIGN.width, innerHeight / DESIGN.height);
  document.documentElement.style.setProperty("--scale", scale);
  stage.style.width = `${innerWidth / scale}px`;
  stage.style.height = `${innerHeight / scale}px`;
}

function overflows(slide) {
  const content = slide.querySelector(".content");
  return slide.scrollHeight > slide.clientHeight || content.scrollWidth > content.clientWidth;
}

function fitLayout(slide) {
  const fits = (size) => {
    slide.style.setProperty("--fit", size);
    return !overflows(slide);
  };
  slide.classList.remove("smallest");
  if (fits(1)) return 1;
  let [low, high] = [0, 1];
  while (high - low > 0.005) {
    const middle = (low + high) / 2;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  slide.style.setProperty("--fit", low);
  return low;
}

// Of an explorer's layouts, the one is taken that leaves its picture largest.
export function fitSlide(slide) {
  const layouts = slide.querySelector(SHOWN_EXPLORER) ? LAYOUTS : LAYOUTS.slice(0, 1);
  const sizes = layouts.map(([layout]) => {
    slide.dataset.layout = layout;
    return fitLayout(slide);
  });
  const merits = sizes.map((size, index) => size - layouts[index][1]);
  const chosen = merits.indexOf(Math.max(...merits));
  slide.dataset.layout = layouts[chosen][0];
  slide.style.setProperty("--fit", sizes[chosen]);
  slide.classList.toggle("smallest", !sizes[chosen]);
}

// After its content has grown. The controls keep their places, if they can.
export function shrinkSlide(slide) {
  if (overflows(slide) && !fitLayout(slide)) fitSlide(slide);
}
