import { useLayoutEffect, useMemo, useRef, useState } from "../lib/ui.js";
import { between } from "./projection.js";

const VOYAGE_MS = 2200;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** The `pieces`, under way along `voyages` for a moment after those have changed. If `still`, they are there at once. */
export function useVoyages({ pieces, voyages = [], still }) {
  const [share, setShare] = useState(1);
  const told = useMemo(() => JSON.stringify(voyages), [voyages]);
  const before = useRef(told);

  useLayoutEffect(() => {
    const plays = told !== before.current && voyages.length > 0 && !still && !stillness.matches;
    before.current = told;
    setShare(plays ? 0 : 1);
    if (!plays) return;
    const start = performance.now();
    let frame = requestAnimationFrame(function advance() {
      const elapsed = (performance.now() - start) / VOYAGE_MS;
      setShare(Math.min(1, elapsed));
      if (elapsed < 1) frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [told]);

  if (share === 1) return pieces;
  const eased = share * share * (3 - 2 * share);
  return pieces.map((piece) => {
    const stances = voyages.find((voyage) => voyage.piece === piece.id)?.stances;
    return stances?.length ? { ...piece, ...along(stances, eased), sailing: true } : piece;
  });
}

function along(stances, share) {
  const steps = share * (stances.length - 1);
  const [from, to] = [stances[Math.floor(steps)], stances[Math.ceil(steps)]];
  const swing = ((((to.heading - from.heading) % 360) + 540) % 360) - 180;
  return { at: between(from.at, to.at, steps % 1), heading: from.heading + swing * (steps % 1) };
}
