"""All that knows the formats of earlier releases. No other code mentions one.

Migrations repair databases with these modules, and imports repair files. So they use no model,
must not change once released, and must cope with facts that hold anything.
"""
