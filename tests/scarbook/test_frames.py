import pytest

from campaigns.common.frames import with_room

resource = pytest.importorskip("resource")


def test_deep_calls_do_not_keep_asking_the_system_for_memory():
    def descend(depth):
        return depth and descend(depth - 1)

    before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
    with_room(lambda: [descend(500) for _ in range(1000)])()
    assert resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before < 500
