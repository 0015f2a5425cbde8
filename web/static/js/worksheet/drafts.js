const KEY = "table-companion-drafts";
// Enough for every seat of a game on one device, and for a paused match or two.
const MOST = 12;

export const keptDraft = (id) => kept().find((each) => each?.id === id)?.draft ?? null;

/** Keep a worksheet's draft through a reload, or with null forget it. */
export function keepDraft(id, draft) {
  const others = kept().filter((each) => each?.id !== id);
  try {
    localStorage.setItem(KEY, JSON.stringify(draft ? [...others, { id, draft }].slice(-MOST) : others));
  } catch {
    // A browser that blocks storage keeps the draft until the page closes.
  }
}

function kept() {
  try {
    return [...JSON.parse(localStorage.getItem(KEY))];
  } catch {
    return [];
  }
}
