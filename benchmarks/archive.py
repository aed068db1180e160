"""Export and import the demo with its log repeated: python -m benchmarks.archive [ENTRIES ...]"""

import json
import sys
import tempfile
import time
from pathlib import Path

from scarbook.cli import open_data


def measure(sizes: list[int]) -> None:
    from archive import exporting, importing, reading
    from scarbook.demo import play_demo

    gm = play_demo().members.get(is_gm=True)
    document = json.loads(exporting.campaign_file(gm))
    log = document["rows"]["journal.entry"]
    print("entries      MB  read s  store s  export s")
    for size in sizes:
        entries = [log[n % len(log)] | {"id": n + 1, "number": n + 1} for n in range(size)]
        document["rows"]["journal.entry"], document["campaign"]["at"] = entries, size
        data = json.dumps(document).encode()
        start = time.perf_counter()
        parcel = reading.read(data)
        read = time.perf_counter()
        campaign = importing.add_campaign(gm.person, parcel)
        stored = time.perf_counter()
        exporting.campaign_file(campaign.members.get())
        times = f"{read - start:7.1f} {stored - read:8.1f} {time.perf_counter() - stored:9.1f}"
        print(f"{size:7} {len(data) / 2**20:7.1f} {times}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        open_data(Path(folder))
        measure([int(each) for each in sys.argv[1:]] or [10_000, 100_000])
