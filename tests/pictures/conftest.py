import pytest

from scarbook.notes.models import Note


@pytest.fixture
def note(gm):
    gm.do("make-note", name="The mill", kind="place")
    return Note.objects.get()
