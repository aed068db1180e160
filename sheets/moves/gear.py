from typing import Any

from campaigns.limits import check_room
from journal.moves import Move
from sheets.models import Character, Item


def add(move: Move, character: Character, name: str, **details: Any) -> Item:
    check_room(character.items)
    item = move.create(Item, character=character, name=name, **details)
    move.jot("item_added", **item.caption())
    return item


def remove(move: Move, item: Item) -> None:
    move.record("item_removed", **item.caption())
    move.delete(item)
