// Runs the module that jupyter.py has imported as `view`. While it is live, its saved outputs hide.

function render({ model, el }) {
  const kernel = model.widget_manager?.kernel;
  let isLive = true;
  let timer = 0;
  // The element joins the page some time after it is rendered, and may do so while hidden.
  const mark = () => {
    isLive &&= !kernel?.isDisposed;
    const output = el.closest(".jp-OutputArea-child");
    for (const name of ["live", `stills-${model.get("stills")}`]) output?.classList.toggle(`logreg-${name}`, isLive);
    timer = setTimeout(mark, el.isConnected ? 500 : 20);
  };
  model.on("comm_live_update", () => (isLive = false)); // The kernel is restarting.
  mark();
  const close = view.render({ model, el });
  return () => {
    clearTimeout(timer);
    close?.();
  };
}

export default { render };
