"""Migrates the data folder that it is given."""

import sys
from pathlib import Path

from scarbook.commands.opening import open_data

if __name__ == "__main__":
    open_data(Path(sys.argv[1]))
