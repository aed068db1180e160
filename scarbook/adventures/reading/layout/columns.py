"""The order in which a page's lines are read: it is cut at its fullest gutter, again and again."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise, takewhile
from math import inf
from statistics import median

from scarbook.adventures.reading.layout.blocks import by_keys, side_by_side
from scarbook.adventures.reading.layout.rows import rows_of
from scarbook.adventures.reading.layout.runs import Box, Run
from scarbook.adventures.styles import BOLD

MOST_CUTS = 16
MOST_GUTTERS = 30
OVERHANG = 0.15
"""The share of a line that may stick out into the next column."""
SLACK = 3
"""In points."""
LEFT, ACROSS, RIGHT = -1, 0, 1


def in_order(lines: list[Run], rules: list[Box]) -> list[Run]:
    """`rules` are the level lines that are drawn on the page, from the top."""
    lines = [line for row in rows_of(lines) for line in row]
    ends = [0, *(end for at in _banners(lines) for end in (at, at + 1)), len(lines)]
    parts = (_cut(lines[a:b], rules, MOST_CUTS) for a, b in pairwise(ends))
    return by_keys([line for part in parts for line in part])


def _banners(lines: list[Run]) -> Iterator[int]:
    """Yield the places of centred headings with nothing beside them. They part all the columns."""
    if not lines:
        return
    size = median(line.size for line in lines)
    edges = min(line.left for line in lines) + max(line.right for line in lines)
    for at, line in enumerate(lines):
        around = lines[max(0, at - 1) : at] + lines[at + 1 : at + 2]
        is_alone = all(abs(other.y - line.y) > line.size for other in around)
        if is_alone and line.size > 1.2 * size and abs(line.left + line.right - edges) < 4 * size:
            yield at


def _cut(lines: list[Run], rules: list[Box], cuts_left: int) -> list[Run]:
    if not (lines and cuts_left):
        return lines
    least = min(line.right - OVERHANG * line.width for line in lines)
    edges = Counter(int(line.left) - 1 for line in lines if line.left > least)
    bands = [
        (end - start, count, gutter, start, end)
        for gutter, count in edges.most_common(MOST_GUTTERS)
        for start, end in _bands(lines, gutter)
    ]
    if not bands:
        return lines
    *_, gutter, start, end = max(bands)

    def cut(part: list[Run]) -> list[Run]:
        return _cut(part, rules, cuts_left - 1)

    ordered = cut(lines[:start])
    for tier in _tiers(lines[start:end], gutter, rules):
        left = [line for line in tier if line.left < gutter]
        right = [line for line in tier if line.left >= gutter]
        is_under = left and len(right) > 1 and left[0].y > right[-1].y + right[-1].size
        is_later = is_under and left[0].drawn.start > right[-1].drawn.start
        one, other = cut(left), cut(right)
        is_plain = one == left and other == right
        beside = is_plain and side_by_side(left, right)
        ordered += beside or (other + one if is_later else one + other)
    return ordered + cut(lines[end:])


def _sides(lines: list[Run], gutter: float) -> list[int]:
    """Return where each line stands. A few may stick out a little, and still be on the left."""
    left = [line for line in lines if line.right - OVERHANG * line.width < gutter]
    few = 6 * sum(line.right > gutter + SLACK for line in left) < len(left)
    ends = (line.right - max(SLACK, few * OVERHANG * line.width) for line in lines)
    return [
        RIGHT if line.left >= gutter else LEFT if end < gutter else ACROSS
        for line, end in zip(lines, ends, strict=True)
    ]


def _bands(lines: list[Run], gutter: float) -> Iterator[tuple[int, int]]:
    """Yield each stretch that has a column on either side, and nothing across."""
    sides = _sides(lines, gutter)
    end = 0
    for is_split, stretch in groupby(sides, bool):
        start, end = end, end + len(list(stretch))
        if is_split and _has_columns(lines[start:end], sides[start:end]):
            title = _title(lines[start:end], sides[start:end])
            yield start + title, end - _heads_what_follows(lines, sides, start, end)


def _has_columns(lines: list[Run], sides: list[int]) -> bool:
    """A centred heading and the short line below it are not side by side."""
    if len(set(sides)) < 2:
        return False
    placed = list(zip(lines, sides, strict=True))
    if any(a != b and other.y - one.y < one.size for (one, a), (other, b) in pairwise(placed)):
        return True
    left, right = ([line.drawn.start for line, at in placed if at == s] for s in (LEFT, RIGHT))
    return min(len(left), len(right)) > 2 and max(left) < min(right)


def _title(lines: list[Run], sides: list[int]) -> int:
    """Return how many lines on the right stand above both columns, as a page's title may."""
    first, size = lines[sides.index(LEFT)], median(line.size for line in lines)
    above = [line for line in lines[:6] if line.y < first.y - 2 * size]
    if not above or len(above) > 4 or RIGHT not in sides[len(above) : len(above) + 4]:
        return 0
    is_apart = lines[len(above)].y - above[-1].y > 3 * size
    return len(above if is_apart else list(takewhile(lambda line: line.size > 1.2 * size, above)))


def _heads_what_follows(lines: list[Run], sides: list[int], start: int, end: int) -> int:
    """Return how many of the last lines are below both columns, and nearer to the line across."""
    if end == len(lines) or end - start < 3:
        return 0
    *above, heads, across = [list[Run](), *rows_of(lines[max(start, end - 12) : end + 1])]
    if len(above) > 1 and len(heads) > 1 and all(line.styles[0] & BOLD for line in heads):
        is_nearer = heads[0].y - above[-1][0].y > across[0].y - heads[0].y + 1
        return is_nearer * (len(heads) + len(across) - 1)
    before, last, after = lines[end - 2 : end + 1]
    return int(sides[end - 1] == LEFT and last.y - before.y > after.y - last.y + 1)


def _tiers(lines: list[Run], gutter: float, rules: list[Box]) -> Iterator[list[Run]]:
    """Yield the stretches after each of which both columns begin again.

    That is at a rule across them, or where all above was drawn before all below, and either a
    column at a time or with a wide gap after it. Boxes tell nothing, as they are often drawn last.
    """
    drawn = [(inf, False) if run.box else (run.drawn.start, run.left < gutter) for run in lines]
    first_below = list(accumulate(reversed(drawn), min))[::-1]
    lowest_right = max((at for at, line in enumerate(lines) if line.left >= gutter), default=0)
    start, latest, left_ends, right_begins, lefts = 0, -1.0, -1.0, inf, 0
    for at, (before, line) in enumerate(pairwise(lines[: lowest_right + 1]), 1):
        number, on_the_left = drawn[at - 1]
        latest = latest if before.box else max(latest, number)
        if on_the_left:
            left_ends, lefts = max(left_ends, number), lefts + (right_begins < inf)
        else:
            right_begins = min(right_begins, number)
        gap = (line.y - before.y) / line.size
        is_done = latest < first_below[at][0] and first_below[at][1]
        by_column = lefts and left_ends < right_begins
        is_ruled = _is_ruled(before, line, gutter, rules)
        if gap > 0.75 and (is_ruled or (is_done and (by_column or gap > 4))):
            yield lines[start:at]
            start, right_begins, lefts = at, inf, 0
    yield lines[start:]


def _is_ruled(above: Run, below: Run, gutter: float, rules: list[Box]) -> bool:
    at = bisect_left(rules, above.y, key=lambda rule: rule.top)
    return any(
        rule.top < below.y - below.size / 2
        and rule.left + 3 * below.size < gutter < rule.right - below.size
        for rule in rules[at : at + 4]
    )
