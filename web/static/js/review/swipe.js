import { useMemo } from "../lib/ui.js";

const LEAST_PX = 48;
// A zoomed board takes a drag as a pan, and the timeline as a scrub.
const SWIPED = ".headline, .board:not(.zoomed), .move-list";

/** Handlers that call `onSwipe(1)` when one finger sweeps to the left, and `onSwipe(-1)` to the right. */
export function useSwipe(onSwipe) {
  const finger = useMemo(() => ({ down: null }), []);
  return {
    onPointerDown(event) {
      finger.down = event.isPrimary && event.pointerType !== "mouse" && event.target.closest(SWIPED) ? event : null;
    },
    onPointerUp(event) {
      const { down } = finger;
      finger.down = null;
      if (!down) return;
      const [across, along] = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (Math.abs(across) >= Math.max(LEAST_PX, 2 * Math.abs(along))) onSwipe(across < 0 ? 1 : -1);
    },
  };
}
