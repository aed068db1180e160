"""Where the places of a page's blocks leave their order open: grids, and what stands aside."""

from bisect import bisect_left
from collections import defaultdict
from itertools import groupby, pairwise
from statistics import median, mode

from scarbook.adventures.reading.layout.runs import Box, Run
from scarbook.adventures.reading.layout.strays import LARGER
from scarbook.adventures.reading.lines import ENDS_SENTENCE
from scarbook.adventures.reading.rooms.keys import KEY_FIRST
from scarbook.adventures.styles import BOLD


def by_keys(lines: list[Run]) -> list[Run]:
    """Put rooms in the order of their numbers, if those are all there and the first comes first.

    Rooms in a grid may be meant to be read across or down. None passes a greater heading.
    """
    body = median(line.size for line in lines) if lines else 0
    heads = [line for line in lines if _number(line, body)]
    if len(heads) < 3:
        return lines
    size = mode(round(line.size) for line in heads)
    ordered: list[Run] = []
    for _, group in groupby(lines, lambda line: line.size > LARGER * size):
        stretch = list(group)
        numbers = [_number(line, body) * (round(line.size) == size) for line in stretch]
        starts = [at for at, number in enumerate(numbers) if number]
        blocks = sorted(pairwise([*starts, len(stretch)]), key=lambda block: numbers[block[0]])
        if starts and all(numbers[a] == n for n, (a, _) in enumerate(blocks, numbers[starts[0]])):
            stretch[starts[0] :] = [line for a, b in blocks for line in stretch[a:b]]
        ordered += stretch
    return ordered


def _number(line: Run, body: float) -> int:
    """Return the number of a line that looks like a room's heading, or else 0."""
    found = KEY_FIRST.match(line.text) if _stands_out(line, body) else None
    return int(found["number"]) if found else 0


def _stands_out(line: Run, body: float) -> bool:
    return bool(line.styles[0] & BOLD) or line.size > LARGER * body


def side_by_side(left: list[Run], right: list[Run]) -> list[Run] | None:
    """Return both in one order if one side only goes with the other, and None for columns."""
    if not (left and right):
        return None
    return _with_heads(left, right) or _with_boxes(left, right) or _with_boxes(right, left)


def _with_heads(heads: list[Run], text: list[Run]) -> list[Run] | None:
    """Put rooms' headings that hang in the margin before the lines that they are level with."""
    body = median(line.size for line in text)
    starts = [at for at, line in enumerate(heads) if _number(line, body)]
    if len(starts) < 2 or starts[0] or any(_number(line, body) for line in text):
        return None
    if not all(_stands_out(line, body) for line in heads) or len(heads) > 3 * len(starts):
        return None
    before_line = {}
    for start, end in pairwise([*starts, len(heads)]):
        at = bisect_left(text, heads[start].y - body / 2, key=lambda line: line.y)
        if at == len(text) or not text[at].is_level_with(heads[start]) or at in before_line:
            return None
        before_line[at] = heads[start:end]
    return [each for at, line in enumerate(text) for each in (*before_line.get(at, ()), line)]


def _with_boxes(text: list[Run], aside: list[Run]) -> list[Run] | None:
    """Put each box of a side that holds only boxes with the rooms beside it. Otherwise None.

    Boxes that follow closely from the top are rather a column.
    """
    if not all(line.box for line in aside):
        return None
    body = median(line.size for line in text)
    boxes: defaultdict[Box | None, list[Run]] = defaultdict(list)
    for line in aside:
        boxes[line.box].append(line)
    is_a_column = all(b.y - a.y < 3 * body for a, b in pairwise([text[0], *aside]))
    has_rooms = any(_number(line, body) for line in text)
    if is_a_column or not has_rooms or any(_number(line, body) or line.is_row for line in aside):
        return None
    # A box goes where a sentence begins, and under a heading that is level with it.
    places = [
        (line.y + body * (-1 if _number(line, body) else 1.5), at)
        for at, (before, line) in enumerate(pairwise([text[0], *text]))
        if not at or ENDS_SENTENCE.search(before.text[-6:]) or all(before.styles[:1])
    ]
    before_line: defaultdict[int, list[Run]] = defaultdict(list)
    for box in boxes.values():
        below = bisect_left(places, (box[0].y, 0))
        before_line[places[below][1] if below < len(places) else len(text)] += box
    merged = [each for at, line in enumerate(text) for each in (*before_line[at], line)]
    return merged + before_line[len(text)]
