import pytest
from django.template import Context, Template

from campaigns.access import visible
from journal.models import Entry
from sheets.models import Wound
from tests.factories import MemberFactory


def test_remembered_pages_follow_every_change(settings, gm, pia, hedda):
    """The rest of the suite renders every fragment anyway. Here they are really reused."""
    settings.CHECK_FRAGMENTS = False
    for stress_left in (4, 3):
        assert f"{stress_left} left, then a trauma" in pia.read("sheet", hedda)
        pia.do("mark-stress", hedda)
    assert "Waive" not in gm.read("party")
    pia.fail_a_roll(hedda)
    assert "Waive" in gm.read("party")
    assert "Waive" not in pia.read("party")
    pia.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "it"
    assert "Spaccare" in pia.read("sheet", hedda)


def test_a_key_that_leaves_something_out_fails_the_suite(rf, gm):
    request = rf.get("/")
    request.member = gm.member
    template = Template("{% remember a %}{{ a }}{{ b }}{% endremember %}")
    template.render(Context({"request": request, "a": 1, "b": 1}))
    with pytest.raises(AssertionError, match="leaves something out"):
        template.render(Context({"request": request, "a": 1, "b": 2}))


def test_a_prepared_query_answers_each_reader_as_the_plain_one_would(gm, pia, hedda):
    pia.do("add-wound", hedda, severity="minor")
    gm.do("reaction")
    for member in (gm.member, pia.member, MemberFactory(is_gm=True)):
        for model in (Entry, Wound):
            for row in model.objects.all():
                plain = list(model.visible_to(member).filter(pk=row.pk))
                assert [each.stamp for each in visible(member, model, row.pk)] == [
                    each.stamp for each in plain
                ]
