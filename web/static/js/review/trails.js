// A piece's latest legs, newest first. Each role is fainter than the one before.
const FADING = ["trail-1", "trail-2", "trail-2", "trail-3", "trail-3"];

/** The ways by which the pieces came to stand as they do after step `number`, as shapes. */
export function trails(legs, number, { pieces, panes }) {
  // Off the table ships jump about, and more than one jump each is a tangle.
  const most = panes.length ? 1 : FADING.length;
  const afloat = new Map(
    pieces.filter((piece) => !piece.lost).map((piece) => [piece.id, { side: piece.side, drawn: 0 }]),
  );
  const shapes = [];
  for (const { step, undone_at: undone, piece, points } of [...legs].reverse()) {
    const ship = afloat.get(piece);
    if (!ship || ship.drawn === most || step > number || (undone !== null && undone <= number)) continue;
    shapes.push({ kind: "line", role: FADING[ship.drawn++], points, label: "", side: ship.side });
  }
  return shapes;
}
