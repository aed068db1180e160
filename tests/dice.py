"""Scripted dice for the server, passed through a file so that another process can read them."""

import random

from django.conf import settings

from rules.dice import RandomDice, ScriptedDice


def load(faces, folder=None):
    ((folder or settings.DATA) / "dice").write_text(" ".join(map(str, faces)))


class LoadedDice(RandomDice):
    """Shows the loaded faces first, then seeded ones."""

    def roll(self, sides, count=1, why=""):
        path = settings.DATA / "dice"
        faces = [int(face) for face in path.read_text().split()] if path.exists() else []
        if not faces and "party_surprise" in why:
            return (6, 6)  # nobody is surprised unless a test says so
        if not faces:
            return super().roll(sides, count, why)
        load(faces[count:])
        return ScriptedDice(faces).roll(sides, count, why)


seeded = random.Random()


def loaded_dice():
    return LoadedDice(seeded)
