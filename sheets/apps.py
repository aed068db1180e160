from django.apps import AppConfig


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        from campaigns.journal.moves import finishing
        from sheets.moves import receipts

        finishing.connect(receipts.settle)
