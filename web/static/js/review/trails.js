// A piece's latest legs, newest first. Each role is fainter than the one before.
const FADING = ["trail-1", "trail-2", "trail-2", "trail-3", "trail-3"];

/** The ways by which the pieces came to stand as they do after step `number`, as shapes. */
export function trails(legs, number, pieces) {
  const afloat = new Map(
    pieces.filter((piece) => !piece.lost).map((piece) => [piece.id, { side: piece.side, drawn: 0 }]),
  );
  const shapes = [];
  for (const { step, undone_at: undone, piece, points } of [...legs].reverse()) {
    const ship = afloat.get(piece);
    if (!ship || ship.drawn === FADING.length || step > number || (undone !== null && undone <= number)) continue;
    shapes.push({ kind: "line", role: FADING[ship.drawn++], points, label: "", side: ship.side });
  }
  return shapes;
}
