// What a slide shows at each press: a question and then its options, or one view after another.

// An explorer cell's outputs in runs, each ending with a view or with a saved view's caption.
function panes(slide) {
  const runs = [[]];
  for (const output of slide.querySelectorAll(":scope.explorer .body > .cell > .outputs > *")) {
    runs.at(-1).push(output);
    if (output.matches(".view") || output.querySelector(".logreg-caption")) runs.push([]);
  }
  if (runs.length > 1) {
    const rest = runs.pop();
    runs.at(-1).push(...rest);
  }
  return runs;
}

export function countSteps(slide) {
  return slide.matches(".question:has(.option)") ? 2 : panes(slide).length;
}

export function showStep(slide, step) {
  slide.dataset.step = step;
  const runs = panes(slide);
  const shown = runs[Math.min(step, runs.length - 1)];
  for (const output of runs.flat()) output.hidden = !shown.includes(output);
}
