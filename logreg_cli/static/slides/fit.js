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
function fitStage(stage) {
  const scale = Math.min(innerWidth / DESIGN.width, innerHeight / DESIGN.height);
  document.documentElement.style.setProperty("--scale", scale);
  stage.style.width = `${innerWidth / scale}px`;
  stage.style.height = `${innerHeight / scale}px`;
}

function overflows(slide) {
  const content = slide.querySelector(".content");
  return slide.scrollHeight > slide.clientHeight || content.scrollWidth > content.clientWidth;
}

// A readout gets a line to spare, so that the picture stays put when a move makes it longer.
function resize(slide, size) {
  slide.style.setProperty("--fit", size);
  slide.style.setProperty("--readout", "0px");
  const readout = slide.querySelector(`${SHOWN_EXPLORER} .logreg-readout`);
  if (readout) slide.style.setProperty("--readout", `calc(${readout.offsetHeight}px + 1lh)`);
}

function fitLayout(slide) {
  const fits = (size) => {
    resize(slide, size);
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
  resize(slide, low);
  return low;
}

// Of an explorer's layouts, the one is taken that leaves its picture largest.
function fitSlide(slide) {
  const layouts = slide.querySelector(SHOWN_EXPLORER) ? LAYOUTS : LAYOUTS.slice(0, 1);
  const sizes = layouts.map(([layout]) => {
    slide.dataset.layout = layout;
    return fitLayout(slide);
  });
  const merits = sizes.map((size, index) => size - layouts[index][1]);
  const chosen = merits.indexOf(Math.max(...merits));
  slide.dataset.layout = layouts[chosen][0];
  resize(slide, sizes[chosen]);
  slide.classList.toggle("smallest", !sizes[chosen]);
}

// After its content has grown. The controls keep their places, if they can.
function shrinkSlide(slide) {
  if (overflows(slide) && !fitLayout(slide)) fitSlide(slide);
}

// Keeps the slide that is showing fitted. Returns the function that lays it out anew.
export function keepFitted(stage, signal, showStep) {
  const slide = () => stage.querySelector(".slide:not([hidden])");
  const layOut = () => {
    showStep();
    fitStage(stage);
    fitSlide(slide());
  };
  // A readout may grow, a form may change, and a picture or a font may arrive late.
  // A slider that is being dragged stays as it is until it is let go.
  let isHeld = false;
  const makeRoom = () => requestAnimationFrame(() => isHeld || shrinkSlide(slide()));
  const hold = ({ type, target }) => {
    isHeld = type === "pointerdown" && target.matches("[type=range], canvas");
    makeRoom();
  };
  for (const type of ["pointerdown", "pointerup", "pointercancel"]) addEventListener(type, hold, { capture: true, signal });
  const growth = new ResizeObserver(makeRoom);
  for (const part of stage.querySelectorAll("main, .slide > .content")) growth.observe(part);
  const outputs = new MutationObserver((changes) => changes.some(({ target }) => slide().contains(target)) && layOut());
  for (const place of stage.querySelectorAll(".outputs")) outputs.observe(place, { childList: true });
  signal.addEventListener("abort", () => [growth, outputs].forEach((observer) => observer.disconnect()));
  document.fonts.addEventListener("loadingdone", layOut, { signal });
  addEventListener("resize", layOut, { signal });
  return layOut;
}
