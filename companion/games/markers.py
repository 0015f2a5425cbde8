"""Which markers a line-up uses."""

from collections.abc import Collection

from companion.games.refusals import Refusal


def share_out(markers: Collection[int], seats: int, size: int) -> list[list[int]]:
    """11, 12, 13 for the first side and 21, 22, 23 for the second where the table allows, as they read best."""
    by_tens = [[10 * (side + 1) + 1 + ship for ship in range(size)] for side in range(seats)]
    if size < 10 and all(number in markers for fleet in by_tens for number in fleet):
        return by_tens
    if len(markers) < (needed := seats * size):
        sentence = f"These fleets need {needed} markers, and the table file has {len(markers)} for ships."
        raise Refusal("markers", sentence)
    return [sorted(markers)[side * size : (side + 1) * size] for side in range(seats)]
