"""Reading and writing many rows of one model in a few queries, to keep the write lock short."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

from django.db import connection, models

from campaigns.models import Row

BATCH = 500


def batches(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    """Yield the rows in pieces that fit one query, ready to say whether they are secret."""
    for start in range(0, len(rows), BATCH):
        load_audiences(batch := rows[start : start + BATCH])
        yield batch


def load_audiences(rows: Sequence[Row]) -> None:
    """Fetch the parents that decide who sees these rows, which each would otherwise query for."""
    if len(rows) > 1:
        links = {path.rpartition("__")[0] for path in rows[0].audience.where}
        models.prefetch_related_objects(rows, *links - {""})


def save_all(rows: Sequence[Row], names: list[str]) -> None:
    """Write these fields of each row, one row after another."""
    if len(rows) == 1:
        rows[0].save(update_fields=names)
        return
    # `bulk_update` is far slower, and its order is arbitrary, which a unique field may not survive.
    meta, quoted = rows[0]._meta, connection.ops.quote_name
    fields = [cast("models.Field[Any, Any]", meta.get_field(name)) for name in names]
    columns = ", ".join(f"{quoted(str(field.column))} = %s" for field in fields)
    fields.append(meta.pk)
    values = [
        [each.get_db_prep_save(getattr(row, each.attname), connection) for each in fields]
        for row in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {quoted(meta.db_table)} SET {columns} WHERE id = %s", values)


def dependent_rows(
    rows: Sequence[Row],
) -> Iterator[tuple["models.ForeignKey[Any, Any]", list[Row]]]:
    """Yield each link to these rows, with the rows that Django would change or delete by it."""
    for relation in rows[0]._meta.get_fields(include_hidden=True):
        if (
            isinstance(relation, models.ManyToOneRel)
            and relation.on_delete is not models.DO_NOTHING
        ):
            link = relation.field
            children: list[Any] = list(
                link.model._default_manager.filter(**{f"{link.name}__in": rows})
            )
            if children and not issubclass(link.model, Row):
                raise TypeError(f"Undo cannot bring back a {link.model._meta.label}: it is no Row.")
            if children:
                yield link, children
