import { post, seatInUse, useAnswer } from "../lib/api.js";
import { createStore } from "../lib/store.js";
import { useLayoutEffect, useState } from "../lib/ui.js";

const changes = createStore(0);

/** `deed` is take, move, leave or free. */
export async function sit(deed, match, seat, ticket) {
  const answer = await post("/api/seats", { do: deed, match: match.id, seat, ticket });
  changes.set(changes.get() + 1);
  return answer;
}

export const freeSeats = (match) =>
  match.seats.flatMap(({ taken }, seat) => (taken || match.sides[seat].stand_in ? [] : [seat]));

/**
 * Which seats this device holds, and which of them the page shows. One seat is simply shown. With more the device is
 * passed round, and is `covered` whenever the seat on show has nothing secret left to decide and another has.
 */
export function useSeating(match, connected) {
  // Seats outlast the result, since taking that back needs their consent.
  const seated = Boolean(match?.has_secrets);
  const playing = seated && !match.result;
  const version = JSON.stringify([match?.id, match?.seats, match?.seat, connected, changes.use()]);
  const { data } = useAnswer(seated ? "/api/seats" : null, version);
  const known = seated && data?.match === match.id;
  const mine = known ? data.mine : [];
  const seat = seatInUse.use();
  const [shown, setShown] = useState({});
  const due = mine.filter((each) => match.prompts.some((prompt) => prompt.seat === each && isPrivate(prompt)));

  const stays = mine.includes(seat) && shown.seat === seat && (due.includes(seat) || shown.entry === match.entry);
  const wanted = mine.length === 1 ? mine[0] : stays ? seat : null;
  useLayoutEffect(() => {
    seatInUse.set(wanted);
    if (wanted === null) setShown({});
  }, [wanted, seat]);

  function show(next) {
    setShown({ seat: next, entry: match.entry });
    seatInUse.set(next);
  }
  // A view that was sent for the last holder must not be drawn for the next.
  const leftOver = playing && match.seat !== null && match.seat !== wanted;
  const covered = mine.length > 1 && wanted === null && due.length > 0;
  return { playing, known, mine, due, seat: wanted, covered, leftOver, show };
}

const isPrivate = (prompt) => (prompt.secret || prompt.own) && !prompt.optional;
