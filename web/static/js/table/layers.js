import { apart } from "../board/projection.js";
import { inches } from "../lib/words.js";
import { measuredLines } from "../parts/story.js";
import { movableIn } from "./chosen.js";

const line = (role, points, label = "", side = null) => ({ kind: "line", role, points, label, side });

/** Everything that the board draws for the live table: `{pieces, ghosts, shapes, handles}`. */
export function layers({ view, chosen, guide, mover, ruler }) {
  const { match } = view;
  const movable = movableIn(match);
  const pieces = (match ? ruledPieces(view) : seenPieces(view)).map((piece) => ({
    ...piece,
    chosen: piece.id === chosen,
    movable: movable.includes(piece.id),
    targeted: guide?.targets.some((target) => target.id === piece.id),
  }));
  const find = (id) => pieces.find((piece) => piece.id === id) ?? seenPieces(view).find((piece) => piece.id === id);
  const ghost = (role, id, at, byHand) => ({ base: 1, side: null, ...find(id), id, at, role, byHand, lost: false });

  const ghosts = [];
  const shapes = match ? [...match.shapes, ...match.prompts.flatMap((prompt) => prompt.shapes)] : [];
  shapes.push(...(guide?.shapes ?? []), ...ruler.shapes);
  if (!guide && !ruler.on && !match?.proposal) shapes.push(...lastMove(view));
  if (match?.proposal?.at)
    ghosts.push(ghost("proposed", match.proposal.piece, match.proposal.at, match.proposal.by_hand));
  for (const { piece, at, to, by_hand } of match?.notices ?? []) {
    if (to) {
      ghosts.push(ghost("wanted", piece, to));
      shapes.push(line("guidance", [at, to]));
    }
    ghosts.push(ghost("astray", piece, at, by_hand));
  }
  const handles = [...pieces, ...ghosts.filter((each) => each.role !== "wanted"), ...mover.miniatures];
  if (mover.carried) {
    const { id, at } = mover.carried;
    const from = find(id);
    ghosts.push(ghost("carried", id, at, !mover.miniature(id)));
    if (from) shapes.push(line("path", [from.at, at], inches(apart(from.at, at)), from.side));
  }
  return { pieces, ghosts, shapes, handles };
}

function ruledPieces({ match, seen }) {
  const unseen = new Set(seen.filter((each) => each.state === "unseen").map((each) => each.id));
  return match.pieces.map((piece) => ({ ...piece, unseen: unseen.has(piece.id) && !piece.lost }));
}

function seenPieces({ seen }) {
  return seen.map((each) => ({
    ...each,
    name: `Ship ${each.id}`,
    side: null,
    condition: "",
    unseen: each.state === "unseen",
  }));
}

function lastMove({ match, moves }) {
  if (match) return measuredLines(match.recent.at(-1), ({ distance }) => inches(distance));
  return moves.slice(-1).map((move) => line("measured", [move.start, move.end]));
}
