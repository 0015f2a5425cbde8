import { clamp } from "../board/projection.js";
import { html, useContext, useMemo } from "../lib/ui.js";
import { Sides, useTint } from "../parts/sides.js";

// Sides of equal strength are drawn this far apart, in hundredths of the height, so that neither hides the other.
const APART = 2.5;

/** Each side's strength from the first step to the `last`, as a slider. Turning points and overrulings are marked. */
export function Timeline({ label, number, last, report, onPick }) {
  const span = Math.max(1, last);
  const sides = useContext(Sides).length;
  const tint = useTint();
  const chart = useMemo(() => {
    if (!report) return null;
    const { changes } = report.strength;
    const most = Math.max(1, ...changes.flatMap((change) => change.left));
    const across = (step) => `${(100 * step) / span}%`;
    return html`<svg viewBox="0 0 ${span} 100" preserveAspectRatio="none" aria-hidden="true">
        ${Array.from({ length: sides }, (_, seat) => {
          const height = (left) => 94 - (80 * left) / most - APART * (seat - (sides - 1) / 2);
          return html`<path class=${tint(seat)} d=${stairs(changes, seat, height, span)} />`;
        })}
      </svg>
      ${report.overruled.map(({ step }) => html`<i class="overruled" style=${{ left: across(step) }}></i>`)}
      ${report.turning_points.map(({ step }) => html`<i class="turning" style=${{ left: across(step) }}></i>`)}`;
  }, [report, span]);

  function scrub(event) {
    if (event.type === "pointerdown") event.currentTarget.setPointerCapture(event.pointerId);
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const box = event.currentTarget.firstElementChild.getBoundingClientRect();
    const to = clamp(Math.round((span * (event.clientX - box.left)) / box.width), 0, last);
    if (to !== number) onPick(to);
  }
  // The input is for keys and screen readers. A phone would let it be dragged only by its thumb.
  return html`<div class="timeline" onPointerDown=${scrub} onPointerMove=${scrub}>
    <div class="plot">${chart}<i class="now" style=${{ left: `${(100 * number) / span}%` }}></i></div>
    <input type="range" aria-label=${label} aria-valuetext="Step ${number} of ${last}" min="0" max=${last} value=${number}
      onInput=${(event) => onPick(Number(event.target.value))} />
  </div>`;
}

/** The line breaks off while a strength is secret. */
function stairs(changes, seat, height, end) {
  const flights = changes.map(({ step, left }, index) => {
    if (left[seat] === null) return "";
    const joined = index > 0 && changes[index - 1].left[seat] !== null;
    return `${joined ? "V" : `M${step} `}${height(left[seat])}H${changes[index + 1]?.step ?? end}`;
  });
  return flights.join("");
}
