import { useRef } from "../lib/ui.js";
import { plus } from "./projection.js";

const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const STEP_INCHES = 0.5;
const FINE_STEP_INCHES = 0.1;

/** Gives a piece's keyboard handlers, which work the same `tool` as the pointers do. */
export function useKeys(viewport, handles, tool) {
  const { projection } = viewport;
  const held = useRef(null);

  function release(finish) {
    const drag = held.current;
    held.current = null;
    if (drag) finish(drag);
  }
  const cancel = () => release((drag) => drag.cancel());

  // A piece's last handle is where it stands now.
  const handleOf = (id) => handles.findLast((each) => each.id === id);

  function nudge(handle, direction, inches) {
    const drag = held.current ?? tool.grab(handle, handle.at);
    if (!drag) return;
    const step = direction.map((part) => part * inches * projection.scale);
    const at = projection.toTable(plus(projection.toScreen(drag.at ?? handle.at), step));
    held.current = { ...drag, at };
    drag.carry(at);
    viewport.reveal(at);
  }

  return (id) => ({
    onFocus: (event) => event.target.matches(":focus-visible") && viewport.reveal(handleOf(id).at),
    onBlur: cancel,
    onKeyDown(event) {
      const handle = handleOf(id);
      const confirms = event.key === "Enter" || event.key === " ";
      if (ARROWS[event.key]) nudge(handle, ARROWS[event.key], event.shiftKey ? FINE_STEP_INCHES : STEP_INCHES);
      else if (confirms && held.current) release((drag) => drag.drop(drag.at, null));
      else if (confirms) tool.tap(handle, handle.at);
      else if (event.key === "Escape" && held.current) cancel();
      else return;
      event.preventDefault();
    },
  });
}
