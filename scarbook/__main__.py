from scarbook.cli import main
from scarbook.commands import pasting

main(prog_name=pasting.command())
