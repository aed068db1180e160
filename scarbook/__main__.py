from scarbook.cli import main

main(prog_name="scarbook")
