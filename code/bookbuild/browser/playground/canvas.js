// What the playground's pictures share: sharp canvases, colors and ticks.

/** A cleared context that measures in CSS pixels, with the canvas's size. */
export function fresh(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const ratio = Math.min(devicePixelRatio, 2);
  const [across, down] = [width, height].map((n) => Math.round(n * ratio));
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  const pen = canvas.getContext("2d");
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  pen.clearRect(0, 0, width, height);
  return { pen, width, height };
}

/** The page's colors as they are now, and each class's color and marker. */
export function readPalette(root) {
  const style = getComputedStyle(root);
  const names = "paper ink muted rule positive negative test".split(" ");
  const palette = Object.fromEntries(
    names.map((name) => [name, style.getPropertyValue(`--book-${name}`)]),
  );
  palette.font = `12px ${style.fontFamily}`;
  palette.classes = [...root.querySelectorAll(".key path")].map((path) => ({
    color: path.getAttribute("fill"),
    marker: new Path2D(path.getAttribute("d")),
  }));
  return palette;
}

/** A pixel for each byte, from [byte, color] stops that are blended. */
export function ramp(stops) {
  const pen = new OffscreenCanvas(256, 1).getContext("2d", {
    willReadFrequently: true,
  });
  pen.fillStyle = pen.createLinearGradient(0.5, 0, 255.5, 0);
  for (const [byte, color] of stops) {
    pen.fillStyle.addColorStop(byte / 255, color);
  }
  pen.fillRect(0, 0, 256, 1);
  return new Uint32Array(pen.getImageData(0, 0, 256, 1).data.buffer);
}

/** Fill a square canvas with one pixel of the ramp for each byte. */
export function paint(canvas, bytes, colors) {
  const pixels = new Uint32Array(bytes.length);
  for (let i = 0; i < bytes.length; i++) pixels[i] = colors[bytes[i]];
  const image = new ImageData(
    new Uint8ClampedArray(pixels.buffer),
    canvas.width,
  );
  canvas.getContext("2d").putImageData(image, 0, 0);
}

/** About `count` round numbers from low to high. */
export function ticks(low, high, count) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * [1, 2, 5, 10].find((n) => n * power >= rough * 0.75);
  const values = [];
  for (let n = Math.ceil(low / gap); n * gap <= high + gap / 1e6; n++) {
    values.push(Number((n * gap).toPrecision(6)));
  }
  return values;
}

export const percent = (share) => `${(100 * share).toFixed(1)}%`;
