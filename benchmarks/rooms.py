"""The first draw of a room in a long book: `python -m benchmarks.rooms`.

Each figure is the first request of a new process, for the GM's Play page, so nothing is cached.
"""

import os
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from scarbook.commands.opening import open_data

BOOKS = [(10, 0.5), (1000, 0.5), (1000, 1.0)]
"""How many rooms, and the share of them with a stat block."""
PROSE = [
    "The hall is {n} feet long, and its north door has swollen shut with the damp.",
    "Behind a loose stone lie {n} gp, a potion of healing and two opals worth 50 gp each.",
    "Whoever drinks from the basin must save vs. poison or sleep for 1d{n} turns.",
    "A faded mural shows three ogres at a feast, and an arch leads on to room {n}.",
    "Three {kind}s doze on a heap of sacks. Each has 1d6 sp, and none wants a fight.",
    "Roots have split the vault, and water drips on the lower level all night long.",
    "A careful search of the {n} niches finds only candle ends, and takes a turn.",
]
BLOCKS = [
    "4 {kind}s: AC 7 [12], HD {hd}, Att 1 × bite (1d6), THAC0 18, MV 120′ (40′), "
    "SV D12 W13 P14 B15 S16 (2), ML 8, AL Chaotic, XP {n}, NA 1d6, TT C",
    "Two {kind}s hang from the beam. They drop on whoever pulls the rope (HD {hd} AC 5 1d8 ML 9).",
    "**{kind}**\nArmor Class: 14\nHit Dice: {hd}\nNo. of Attacks: 1\nDamage: 1d8\nMorale: 8",
]
KINDS = ["bog ash salt moss rust grave mire flue tomb reed", "imp hound wight eel moth toad worm"]


def text_of(chance: random.Random, share: float) -> str:
    kind = " ".join(chance.choice(words.split()) for words in KINDS)
    parts = [" ".join(chance.sample(PROSE, 3)) for _ in range(chance.randint(1, 4))]
    parts += [chance.choice(BLOCKS)] * (chance.random() < share)
    return "\n\n".join(parts).format(kind=kind, n=chance.randint(4, 900), hd=chance.randint(1, 9))


def shelve(rooms: int, share: float) -> None:
    from django.core.management import call_command

    from tests.adventures.shelved import shelved
    from tests.factories import MemberFactory
    from tests.seats import Seat

    call_command("collectstatic", interactive=False, verbosity=0)
    chance = random.Random(1)
    book = [(str(key), f"Vault {key}", text_of(chance, share)) for key in range(1, rooms + 1)]
    shelved(Seat(MemberFactory(is_gm=True)), book)


def draw() -> None:
    from django.urls import reverse

    from campaigns.models import Member
    from tests.seats import Seat

    gm = Seat(Member.objects.get())
    reverse("party", args=[gm.campaign.pk])  # a server has its routes before its first request
    began = time.process_time()
    page = gm.get("party")
    seconds = time.process_time() - began
    assert 'class="tap' in page.text
    print(f"{seconds:.2f} s of processor")


if __name__ == "__main__":
    os.environ.update(DJANGO_SETTINGS_MODULE="scarbook.settings", DATABASE_URL="")
    if sys.argv[1:]:
        open_data(Path(sys.argv[1]))
        shelve(int(sys.argv[2]), float(sys.argv[3])) if sys.argv[2:] else draw()
        sys.exit()
    for rooms, share in BOOKS:
        with TemporaryDirectory() as folder:
            command = [sys.executable, "-m", "benchmarks.rooms", folder]
            subprocess.run([*command, str(rooms), str(share)], check=True)
            print(f"{rooms:5} rooms, {share:4.0%} with a stat block: ", end="", flush=True)
            subprocess.run(command, check=True)
