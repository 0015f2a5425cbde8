import { apart } from "../board/projection.js";
import { simulatedHand } from "../demo/hand.js";
import { command } from "../lib/api.js";
import { useState } from "../lib/ui.js";
import { complain } from "../parts/toast.js";
import { movableIn } from "./chosen.js";

// A finger is coarser than the referee, so a drop this near to a marked place is meant for it.
const SNAP_INCHES = 0.5;
const WELL_OFF_INCHES = 1;

export const send = (body) => command(body).catch(complain);

/** The board's usual tool: choose a piece, and move it by hand or, given a `demo`, with the simulated hand. */
export function useMover({ view, demo, table, chosen, setChosen }) {
  const [carried, setCarried] = useState(null);
  const { match } = view;
  const miniatures = demo?.miniatures ?? [];
  const miniature = (id) => miniatures.find((each) => each.id === id);
  const offTable = ([x, y]) => Math.max(-x, -y, x - table.width, y - table.height);

  function snapped(id, at) {
    const to = match?.notices.find((notice) => notice.piece === id)?.to;
    return to && apart(at, to) <= SNAP_INCHES ? to : at;
  }

  function byHand(piece) {
    return { drop: (at) => send({ type: "place", piece, at }) };
  }

  function bySimulatedHand(piece) {
    const before = { at: miniature(piece).at, heading: view.seen.find((each) => each.id === piece)?.heading };
    simulatedHand("pick-up", piece);
    return {
      carry: (at) => simulatedHand("carry", piece, { at }),
      drop: (at) =>
        offTable(at) > WELL_OFF_INCHES ? simulatedHand("take-off", piece) : simulatedHand("set-down", piece, { at }),
      cancel: () => simulatedHand("set-down", piece, before),
    };
  }

  function grab(handle) {
    if (!handle || !(match || miniature(handle.id))) return null;
    const { id } = handle;
    const hand = miniature(id) ? bySimulatedHand(id) : byHand(id);
    setChosen(id);
    return {
      carry(at) {
        setCarried({ id, at });
        hand.carry?.(at);
      },
      drop(at) {
        setCarried(null);
        hand.drop(snapped(id, at));
      },
      cancel() {
        setCarried(null);
        hand.cancel?.();
      },
    };
  }

  function tap(handle, point) {
    if (handle) return setChosen(handle.id);
    if (!movableIn(match).includes(chosen) || offTable(point) > 0) return setChosen(null);
    const at = snapped(chosen, point);
    return miniature(chosen) ? simulatedHand("move", chosen, { at }) : byHand(chosen).drop(at);
  }

  return { tool: { tap, grab }, carried, miniatures, miniature };
}
