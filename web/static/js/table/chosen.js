import { useState } from "../lib/ui.js";

export const movableIn = (match) => match?.prompts.flatMap((prompt) => prompt.movable) ?? [];

/** `[chosen, setChosen, picked]`: the piece whose ranges are on show. A viewer's pick holds until play moves on. */
export function useChosen(view) {
  const [pick, setPick] = useState(null);
  const suggested = inPlay(view);
  const moment = `${view.match?.id} ${view.match?.entry} ${suggested}`;
  const picked = pick?.moment === moment;
  return [picked ? pick.id : suggested, (id) => setPick({ id, moment }), picked];
}

function inPlay({ match, in_hand, box }) {
  if (!match) return null;
  const movable = movableIn(match);
  const refused = match.notices.find((notice) => notice.kind === "refused" && movable.includes(notice.piece));
  return in_hand ?? match.proposal?.piece ?? refused?.piece ?? box?.piece ?? (movable.length === 1 ? movable[0] : null);
}
