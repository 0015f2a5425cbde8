import { html, useEffect, useRef } from "../lib/ui.js";

const REST_MS = 1000;

/** The live picture. The next is asked for when the last is drawn, so a slow phone never falls behind. */
export function Picture() {
  const canvas = useRef();
  useEffect(() => {
    const [element, stop] = [canvas.current, new AbortController()];
    let [number, timer, wait] = [null, null, REST_MS];

    async function refresh() {
      const response = await fetch(`/api/picture.jpg${number ? `?after=${number}` : ""}`, { signal: stop.signal });
      wait = Number(response.headers.get("Picture-Wait")) || REST_MS;
      if (response.status === 204) return;
      paint(element, await createImageBitmap(await response.blob()));
      number = response.headers.get("Picture-Number");
    }

    async function loop() {
      const asked = performance.now();
      if (!document.hidden) {
        await refresh().catch(() => {
          wait = REST_MS;
        });
      }
      if (!stop.signal.aborted) timer = setTimeout(loop, asked + wait - performance.now());
    }

    loop();
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, []);
  return html`<canvas ref=${canvas} role="img" aria-label="Live picture of the table" />`;
}

function paint(canvas, bitmap) {
  if (canvas.width !== bitmap.width || canvas.height !== bitmap.height) {
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
  }
  canvas.getContext("2d").drawImage(bitmap, 0, 0);
  bitmap.close();
}
