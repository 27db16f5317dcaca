// Displays frames that Python drew, and reports the pointer and the width.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function render({ model, el }) {
  el.classList.add("tarlab-screen");
  const { stage, picture, describe } = addPicture(el);
  const grips = add(stage, "div");
  const code = add(el, "div", "tarlab-line");
  let askTimer;
  let gripsShown;

  function showCaption() {
    const caption = model.get("caption");
    // A released widget gets its screen back before it has computed anything.
    if (!caption.serial) return;
    stage.style.aspectRatio = caption.aspect;
    describe(caption);
    write(code, caption.code);
    el.classList.toggle("tarlab-failed", caption.failed);
    showGrips(caption.grips);

    // Python never waits on a timer: the page asks for the next chunk, or for the sharp frame.
    clearTimeout(askTimer);
    const { state, serial, revision } = caption;
    Object.assign(el.dataset, { state, serial, revision });
    if (state === "rest") return;
    askTimer = setTimeout(() => model.send({ after: serial }), caption.wait);
  }

  function showGrips(panels) {
    if (gripsShown === JSON.stringify(panels)) return;
    gripsShown = JSON.stringify(panels);
    grips.replaceChildren();
    for (const [panel, [left, top, width, height]] of Object.entries(panels)) {
      const grip = add(grips, "div", "tarlab-grip");
      grip.dataset.panel = panel;
      for (const [side, share] of Object.entries({ left, top, width, height })) {
        grip.style[side] = `${100 * share}%`;
      }
      grip.onpointerdown = (event) => startDrag(grip, event);
      // With the focus, a grip would keep the notebook's shortcuts from someone using the mouse.
      grip.onmousedown = (event) => event.preventDefault();
      addKeys(grip, ([x, y]) => [left + x * width, top + y * height]);
    }
  }

  // Returns the function that reports each position of a drag from `start`.
  function dragFrom(grip, start) {
    const drag = { id: performance.now(), panel: grip.dataset.panel, start };
    return (now) => {
      model.set("pointer", { ...drag, now });
      model.save_changes();
    };
  }

  function startDrag(grip, first) {
    if (first.button !== 0) return;
    const place = (event) => {
      const box = stage.getBoundingClientRect();
      return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    };
    const report = dragFrom(grip, place(first));
    grip.setPointerCapture(first.pointerId);
    grip.onlostpointercapture = () => (grip.onpointermove = null);
    grip.onpointermove = (event) => report(place(event));
    report(place(first));
  }

  // The keyboard's pointer: arrows move a ring, and the space bar takes hold and lets go.
  function addKeys(grip, onStage) {
    const ring = add(grip, "div", "tarlab-ring");
    let at = [0.5, 0.5];
    let report = null;
    grip.tabIndex = 0;
    grip.setAttribute("role", "application");
    grip.ariaLabel = `Drag in ${grip.dataset.panel}: arrows move, space takes hold and lets go`;
    grip.dataset.lmSuppressShortcuts = "true";
    grip.onblur = () => ring.classList.toggle("tarlab-holding", Boolean((report = null)));
    grip.onkeydown = (event) => {
      const step = ARROWS[event.key];
      if (step) at = at.map((share, k) => Math.min(Math.max(share + step[k] / 50, 0), 1));
      else if (event.key === " ") report = report ? null : dragFrom(grip, onStage(at));
      else return;
      event.preventDefault();
      event.stopPropagation();
      Object.assign(ring.style, { left: `${100 * at[0]}%`, top: `${100 * at[1]}%` });
      ring.classList.toggle("tarlab-holding", Boolean(report));
      report?.(onStage(at));
    };
  }

  let resizeTimer;
  const resizes = new ResizeObserver(() => {
    clearTimeout(resizeTimer);
    resizeTimer = setTimeout(() => {
      if (!stage.clientWidth) return;
      model.set("narrow", stage.clientWidth < 700);
      model.set("pixels", Math.round(stage.clientWidth * devicePixelRatio));
      model.save_changes();
    }, 100);
  });
  resizes.observe(stage);

  showCaption();
  showFrames(model, stage, picture, showCaption);
  return () => {
    resizes.disconnect();
    clearTimeout(askTimer);
    clearTimeout(resizeTimer);
  };
}

export default { render };
