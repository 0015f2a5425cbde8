import { useRef } from "../lib/ui.js";
import { plus } from "./projection.js";
import { squareSize } from "./squares.js";

export const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const STEP_INCHES = 0.5;
const FINE_STEP_INCHES = 0.1;

/** Gives the keyboard handlers of a piece, or of its `planned` ghost. They work the same `tool` as the pointers do. */
export function useKeys(viewport, table, handles, tool) {
  const { projection } = viewport;
  const held = useRef(null);

  function release(finish) {
    const drag = held.current;
    held.current = null;
    if (drag) finish(drag);
  }
  const cancel = () => release((drag) => drag.cancel());

  // A piece's last handle is where it stands now.
  const handleOf = (id, planned) => handles.findLast((each) => each.id === id && Boolean(each.planned) === planned);

  function nudge(handle, direction, fine) {
    const drag = held.current ?? tool.grab(handle, handle.at);
    if (!drag) return;
    const stride = table.grid && !fine ? squareSize(table) : Array(2).fill(fine ? FINE_STEP_INCHES : STEP_INCHES);
    const step = projection.toCompass(direction).map((part, axis) => part * stride[axis]);
    const at = plus(drag.at ?? handle.at, step);
    held.current = { ...drag, at };
    drag.carry(at);
    viewport.reveal(at);
  }

  return (id, planned) => ({
    onFocus: (event) => event.target.matches(":focus-visible") && viewport.reveal(handleOf(id, planned).at),
    onBlur: cancel,
    onKeyDown(event) {
      const handle = handleOf(id, planned);
      const confirms = event.key === "Enter" || event.key === " ";
      if (ARROWS[event.key]) nudge(handle, ARROWS[event.key], event.shiftKey);
      else if (confirms && held.current) release((drag) => drag.drop(drag.at, null));
      else if (confirms) tool.tap(handle, handle.at);
      else if (event.key === "Escape" && held.current) cancel();
      else return;
      event.preventDefault();
    },
  });
}
