"""How many of each row a boxed game needs, so that it holds what the table does."""

from collections import Counter
from itertools import cycle, islice

from tts_tools.compile.table.pieces import at_each_seat
from tts_tools.compile.table.places import in_play, rows_of, seat_count
from tts_tools.compile.table.plan import plan_table
from tts_tools.game.model import Card, Game
from tts_tools.game.selection import copies_in_box


def box_counts(game: Game) -> dict[Card, int]:
    """Pieces that every seat has come once for each seat, and a die's faces for each die."""
    counts, whole = copies_in_box(game), game.whole
    if not any(map(game.is_piece, counts)):
        return counts
    seats, places = seat_count(whole), plan_table(whole).places
    at_seats = {row for place in places if not place.settings.shared for row in place.pieces}
    for row in filter(game.is_piece, counts):
        component = game.component_of(row)
        if component.type != "board":
            times = seats if row in at_seats or at_each_seat(component) else 1
            counts[row] *= times * component.settings.copies
    for mats in filter(at_each_seat, in_play(whole, "board")):
        rows = [row for row in rows_of(whole, mats) for _ in range(row.count)]
        dealt = Counter(islice(cycle(rows), max(seats, len(rows))))
        counts |= {row: count for row, count in dealt.items() if row in counts}
    return counts
