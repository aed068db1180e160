"""Reading time against size: `python -m benchmarks.statblocks`. Linear time doubles by column."""

import time
import timeit

from foes.statblocks import LARGEST_TEXT, read

SIZES = [LARGEST_TEXT // 4, LARGEST_TEXT // 2, LARGEST_TEXT]
TEXTS = {
    "a module": "The hall is damp, and its north door has swollen shut.\n\n4 Bog Imps\nAC 7 [12], "
    "HD 2* (9hp), Att 1 × bite (1d4), MV 60’ (20’), SV D12 W13 P14 B15 S16 (2), ML 6\n\n",
    "prose": "The hall is damp, and its north door has swollen shut. ",
    "tiny blocks": "a:HD 1,AC 1\n",
    "tiny rows": "a\t1\t1\n",
    "only labels": "HD ",
    "labels in brackets": "AC 1(AC 1 AC 1 AC 1 AC 1 AC 1 AC 1 AC 1 AC 1 AC 1 AC 1 AC 1)",
    "stray labels": "Hd 1 x. ",
    "unfinished saves": "SV D1 W1 P1 B1 ",
    "digits": "9",
    "spaces": " \t",
    "newlines": "\n",
    "brackets": "([",
    "stars": "*1",
    "open tags": "<a ",
    "open links": "[a](/",
    "records": "name: a\nhd: 1\nac: 1\n",
    "bold names": "2 **a** (hp 1). ",
    "ligatures": "ﬃ",
}


def seconds(unit: str, size: int) -> float:
    text = (f"Foe\tAC\tHD\n{unit * size}").encode()[:size].decode(errors="ignore")
    return min(timeit.repeat(lambda: read(text), timer=time.process_time, number=1, repeat=3))


if __name__ == "__main__":
    print(f"{'CPU ms':20}", *(f"{size // 1000:5} KB" for size in SIZES))
    for name, unit in TEXTS.items():
        print(f"{name:20}", *(f"{1000 * seconds(unit, size):8.0f}" for size in SIZES))
