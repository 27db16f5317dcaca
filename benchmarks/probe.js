// Runs the open notebook, and times its sliders: from setting one to the new picture being decoded.

const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

async function until(holds) {
  while (!holds()) await sleep(20);
}

async function runAll(outputs) {
  await until(() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === "idle");
  await jupyterapp.commands.execute("notebook:run-all-cells");
  const shown = () => [...document.querySelectorAll(".jp-CodeCell")].filter((cell) => cell.querySelector("img, canvas"));
  await until(() => shown().length === outputs);
  await sleep(2000);
}

// Calls `use` with a cell's slider, and with a way to hear of each new picture in that cell.
async function watching(cell, control, use) {
  const root = document.querySelectorAll(".jp-CodeCell")[cell].querySelector(".jp-OutputArea");
  const screen = root.querySelector(".tarlab-screen")?.dataset;
  const watch = {
    slider: root.querySelector(`.tarlab-control-${control} .noUi-target`).noUiSlider,
    // A widget that is filling in sends frames anyway. Only a frame with a later revision counts.
    revision: () => screen?.revision ?? Math.random(),
    atRest: () => until(() => !screen || screen.state === "rest"),
    onPicture: () => {},
  };
  root.scrollIntoView();
  await sleep(200);

  // interact loads an <img>. ipympl and tarlab draw a loaded image on a canvas, which Chromium
  // decodes only later. Reading a pixel back puts that on the clock, for tarlab alone.
  const loaded = (event) => screen || event.target.decode().then(() => watch.onPicture(), () => {});
  root.addEventListener("load", loaded, true);
  const drawImage = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (image, ...place) {
    drawImage.call(this, image, ...place);
    if (!root.contains(this.canvas)) return;
    if (!screen) watch.onPicture();
    // Once for each of tarlab's pictures, after the tiles that follow its frame.
    else if (root.contains(image)) queueMicrotask(() => watch.onPicture(this.getImageData(0, 0, 1, 1)));
  };

  const result = await use(watch);
  await watch.atRest();
  root.removeEventListener("load", loaded, true);
  CanvasRenderingContext2D.prototype.drawImage = drawImage;
  return result;
}

// `stops` are the slider's positions to visit, in order.
function timeMoves(cell, control, stops, fromRest) {
  return watching(cell, control, async (watch) => {
    const latencies = [];
    for (const stop of stops) {
      const before = watch.revision();
      const shown = new Promise((done) => (watch.onPicture = () => watch.revision() !== before && done()));
      const start = performance.now();
      watch.slider.set(stop);
      await Promise.race([shown, sleep(5000)]);
      latencies.push(performance.now() - start);
      // Moves come as in a slow drag, and at no fixed point in the screen's refresh.
      await sleep(70 + 17 * Math.random());
      if (fromRest) await watch.atRest();
    }
    return latencies;
  });
}

// The pictures shown in one second of a drag. The last of the `stops` is where it started.
function dragRate(cell, control, stops) {
  return watching(cell, control, async (watch) => {
    let [frames, moves, last] = [0, 0, watch.revision()];
    watch.onPicture = () => {
      frames += watch.revision() !== last;
      last = watch.revision();
    };
    const dragging = setInterval(() => watch.slider.set(stops[moves++ % stops.length]), 1000 / 60);
    await sleep(1000);
    clearInterval(dragging);
    const counted = frames;
    await sleep(500);
    watch.slider.set(stops.at(-1));
    await sleep(500);
    return counted;
  });
}
