from datetime import timedelta

from django.utils import timezone

from campaigns.accounts.models import Device, SignInLink
from campaigns.journal.models import Entry, Mention
from campaigns.models import KEPT_AFTER_DELETION, Campaign
from scarbook.housekeeping import clear_expired
from sheets.models import Character
from tests.factories import CampaignFactory
from tests.furnished import furnish
from tests.seats import contents

HOUR = timedelta(hours=1)


def delete(row, ago):
    type(row).objects.filter(pk=row.pk).update(deleted=timezone.now() - ago)


def test_a_character_is_purged_in_time_and_its_entries_stay(gm, pia, hedda, nettle):
    furnish(gm, pia, hedda)
    entries = Entry.objects.count()
    delete(hedda, KEPT_AFTER_DELETION + HOUR)
    delete(nettle, KEPT_AFTER_DELETION - HOUR)
    clear_expired()
    assert list(Character.objects.filter(pk__in=[hedda.pk, nettle.pk])) == [nettle]
    assert Entry.objects.count() == entries
    assert "Hedda" in gm.read("log")
    assert gm.refusal("undo", gm.latest)


def test_a_campaign_is_purged_whole(gm, pia, hedda):
    furnish(gm, pia, hedda)
    recent, living = CampaignFactory(), CampaignFactory()
    delete(gm.campaign, KEPT_AFTER_DELETION + HOUR)
    delete(recent, KEPT_AFTER_DELETION - HOUR)
    clear_expired()
    assert set(Campaign.objects.all()) == {recent, living}
    assert (contents(), Entry.objects.count(), Mention.objects.count()) == ({}, 0, 0)


def test_only_expired_sign_ins_are_cleared(gm, pia):
    Device.objects.filter(pk=gm.client.session.session_key).update(expire_date=timezone.now())
    SignInLink.issue(pia.member.person, HOUR)
    SignInLink.issue(gm.member.person, -HOUR)
    clear_expired()
    assert Device.objects.get().pk == pia.client.session.session_key
    assert SignInLink.objects.get().person == pia.member.person
