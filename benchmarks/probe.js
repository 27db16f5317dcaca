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

// `stops` are the slider's positions to visit, in order. The last is where it started.
async function timeSlider({ cell, control, stops, fromRest, dragSeconds }) {
  const root = document.querySelectorAll(".jp-CodeCell")[cell].querySelector(".jp-OutputArea");
  const slider = root.querySelector(`.tarlab-control-${control} .noUi-target`).noUiSlider;
  const screen = root.querySelector(".tarlab-screen")?.dataset;
  // A widget that is filling in sends frames anyway. Only a frame with a later revision counts.
  const revision = () => screen?.revision ?? Math.random();
  const atRest = () => until(() => !screen || screen.state === "rest");
  root.scrollIntoView();
  await sleep(200);

  // interact loads an <img>. ipympl and tarlab draw a loaded image on a canvas, which Chromium
  // decodes only later. Reading a pixel back puts that on the clock, for tarlab alone.
  let onPicture = () => {};
  const loaded = (event) => event.target.decode().then(() => onPicture(), () => {});
  root.addEventListener("load", loaded, true);
  const drawImage = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (image, ...place) {
    drawImage.call(this, image, ...place);
    if (!root.contains(this.canvas)) return;
    if (!screen) onPicture();
    // Once for each of tarlab's pictures, after the tiles that follow its frame.
    else if (root.contains(image)) queueMicrotask(() => onPicture(this.getImageData(0, 0, 1, 1)));
  };

  const latencies = [];
  for (const stop of stops) {
    const before = revision();
    const shown = new Promise((done) => (onPicture = () => revision() !== before && done()));
    const start = performance.now();
    slider.set(stop);
    await Promise.race([shown, sleep(5000)]);
    latencies.push(performance.now() - start);
    // Moves come as in a slow drag, and at no fixed point in the screen's refresh.
    await sleep(70 + 17 * Math.random());
    if (fromRest) await atRest();
  }

  let perSecond = null;
  if (dragSeconds) {
    let [frames, moves, last] = [0, 0, revision()];
    onPicture = () => {
      frames += revision() !== last;
      last = revision();
    };
    const dragging = setInterval(() => slider.set(stops[moves++ % stops.length]), 1000 / 60);
    await sleep(1000 * dragSeconds);
    clearInterval(dragging);
    perSecond = frames / dragSeconds;
    await sleep(500);
    slider.set(stops.at(-1));
    await sleep(500);
  }
  await atRest();
  root.removeEventListener("load", loaded, true);
  CanvasRenderingContext2D.prototype.drawImage = drawImage;
  return [latencies, perSecond];
}
