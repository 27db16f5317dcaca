// Draws the model's frame, and the tiles of its patch, on a canvas that covers `picture`.
// `onShown` runs with each update, so that the numbers and the picture change in one repaint.

function showFrames(model, stage, picture, onShown) {
  const canvas = add(stage, "canvas");
  const context = canvas.getContext("2d");
  const sheet = new Image();
  let frameLoaded = "";
  let captionShown;
  canvas.ariaHidden = "true";

  // The caption changes in every message, and its frame and patch are set by then.
  function load() {
    const [frame, patch] = [model.get("frame"), model.get("patch")];
    if (frame !== frameLoaded) picture.src = frameLoaded = frame;
    if (patch.sheet) sheet.src = jpegAddress(patch.sheet);
    show();
  }

  function show() {
    if (!picture.complete || !sheet.complete || captionShown === model.get("caption")) return;
    captionShown = model.get("caption");
    if (frameLoaded) draw(model.get("patch"));
    onShown();
  }

  function draw({ side, erased, drawn }) {
    const { naturalWidth, naturalHeight } = picture;
    if (canvas.width !== naturalWidth || canvas.height !== naturalHeight) {
      Object.assign(canvas, { width: naturalWidth, height: naturalHeight });
    }
    // On a clear canvas, the old marks would show around the tiles wherever the page is scaled.
    context.drawImage(picture, 0, 0);
    context.fillStyle = "white";
    eachRun(erased, (left, top, width) => context.fillRect(left, top, width, side));
    const across = sheet.naturalWidth;
    let cut = 0;
    eachRun(drawn, (left, top, width) => {
      const row = Math.floor(cut / across);
      context.drawImage(sheet, cut % across, side * row, width, side, left, top, width, side);
      cut += width;
    });
  }

  picture.onload = sheet.onload = show;
  model.on("change:caption", load);
  load();
}

function eachRun(runs, use) {
  const number = (at) => runs.getUint16(at, true);
  for (let at = 0; at < runs?.byteLength; at += 6) use(number(at), number(at + 2), number(at + 4));
}

// A data URI. A blob URL would block the page for 5 ms, on a call to the browser.
function jpegAddress({ buffer, byteOffset, byteLength }) {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  let text = "";
  for (let at = 0; at < byteLength; at += 8192) {
    text += String.fromCharCode.apply(null, bytes.subarray(at, at + 8192));
  }
  return `data:image/jpeg;base64,${btoa(text)}`;
}
