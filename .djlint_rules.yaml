- rule:
    name: S001
    message: A line is at most 120 characters. Break it, or move its branching into Python.
    flags: re.MULTILINE
    patterns:
      - ^.{121}
