"""What is drawn around a page's text: rules, frames, shades and bullets."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from scarbook.adventures.reading.layout.runs import Box, Run, Sheet

THICKEST_RULE = 5
SLACK = 4
"""Both in points."""
MOST_BOXES = 100


def rules_of(sheet: Sheet) -> list[Box]:
    """Return the level lines, from the top. Those drawn a cell at a time come together."""
    thin = (box for box in sheet.shades if box.bottom - box.top < THICKEST_RULE)
    return sorted(map(_flipped, _stacked(map(_flipped, thin))), key=lambda rule: rule.top)


def mark_boxed(lines: list[Run], sheet: Sheet) -> None:
    """Give each line the frame or the shade that fits closely around it and its neighbours."""
    boxes = _stacked(box for box in sheet.shades if box.bottom - box.top >= THICKEST_RULE)
    uprights = _largest(box for box in boxes if box.right - box.left < THICKEST_RULE)
    areas = [box for box in boxes if box.right - box.left > 60]
    rules = rules_of(sheet)
    for box in _largest([*areas, *_frames(uprights, rules)]):
        level = (line for line in lines if box.top < line.y - line.size / 3 < box.bottom)
        inside = [line for line in level if line.left < box.right and box.left < line.right]
        if inside and _fits(box, inside, sheet) and not _is_a_cell(box, boxes, uprights):
            for line in inside:
                line.box = box


def uncovered(lines: list[Run]) -> list[Run]:
    """Return the lines but for those that a box was laid over, with its own text in their place."""
    boxed = sorted((line for line in lines if line.box), key=lambda line: line.y)
    covered = {
        id(min(one, other, key=lambda line: line.drawn.start))
        for at, one in enumerate(boxed)
        for other in boxed[at + 1 : at + 3]
        if other.y - one.y < 0.6 * min(one.size, other.size)
        and min(one.right, other.right) - max(one.left, other.left) > 2 * one.size
    }
    return [line for line in lines if id(line) not in covered]


def mark_bullets(lines: list[Run], sheet: Sheet) -> None:
    """Put a bullet before each line that has a dot drawn there, as browsers print them."""
    dots = sorted(
        (box.bottom, box.right)
        for box in sheet.shades
        if 2 < box.right - box.left < 6 and abs(box.right - box.left - box.bottom + box.top) < 0.5
    )
    for line in lines if dots else ():
        at = bisect_left(dots, (line.y - 0.4 * line.size, 0))
        if any(y < line.y and 0 < line.left - x < 1.5 * line.size for y, x in dots[at : at + 4]):
            line.text, line.styles = f"• {line.text}", bytes(2) + line.styles


def _flipped(box: Box) -> Box:
    return Box(box.top, box.left, box.bottom, box.right)


def _stacked(boxes: Iterable[Box]) -> list[Box]:
    """Join boxes of one width that touch, since a shade is often drawn a line at a time."""
    stacks: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
    for box in sorted(boxes, key=lambda box: box.top):
        stack = stacks[round(box.left), round(box.right)]
        if stack and box.top < stack[-1].bottom + 1.5:
            stack[-1] = stack[-1]._replace(bottom=max(box.bottom, stack[-1].bottom))
        else:
            stack.append(box)
    return [box for stack in stacks.values() for box in stack]


def _largest(boxes: Iterable[Box]) -> list[Box]:
    return sorted(boxes, key=lambda box: box.left + box.top - box.right - box.bottom)[:MOST_BOXES]


def _frames(uprights: list[Box], rules: list[Box]) -> Iterator[Box]:
    """Yield the boxes that are drawn a side at a time."""
    for one, other in pairwise(sorted(uprights, key=lambda box: (round(box.top / 2), box.left))):
        box = Box(one.left, one.top, other.right, one.bottom)
        at = bisect_left(rules, box.top - SLACK, key=lambda rule: rule.top)
        lid = box._replace(bottom=box.top)
        is_pair = _is_near(other, one._replace(left=other.left, right=other.right))
        if is_pair and any(_is_near(rule, lid) for rule in rules[at : at + 8]):
            yield box


def _is_near(one: Box, other: Box) -> bool:
    return all(abs(a - b) < SLACK for a, b in zip(one, other, strict=True))


def _fits(box: Box, inside: list[Run], sheet: Sheet) -> bool:
    """A page's background, or a picture with a few words on it or around it, is no box."""
    if any(line.left < box.left - SLACK or box.right + SLACK < line.right for line in inside):
        return False
    page, height = sheet.edges, box.bottom - box.top
    area = (page.right - page.left) * (page.bottom - page.top)
    is_filled = height < sum(2 * line.size for line in inside) + 3 * inside[0].size
    return is_filled and height * (box.right - box.left) < area / 2


def _is_a_cell(box: Box, boxes: list[Box], uprights: list[Box]) -> bool:
    """Tell whether a line parts it, or another box like it stands against its side."""
    middle = (box.top + box.bottom) / 2
    return any(
        box.left + 15 < each.left < box.right - 15 and each.top < middle < each.bottom
        for each in uprights
    ) or any(
        abs(each.top - box.top) + abs(each.bottom - box.bottom) < 1
        and min(abs(each.right - box.left), abs(each.left - box.right)) < SLACK
        and each.right - each.left > 15
        for each in boxes
    )
