import re

import pytest


def strip(seat, route):
    nav = re.search(r'<nav class="subtabs".*?</nav>', seat.get(route).text, re.S)
    links = re.findall(r"<a([^>]*)>\s*(.*?)\s*</a>", nav[0] if nav else "", re.S)
    return " ".join(f"[{name}]" if "aria-current" in tag else name for tag, name in links)


@pytest.mark.parametrize(
    ("route", "links"),
    [
        ("read-adventure", "[Adventures] Monsters Encounters Tables"),
        ("bestiary", "Adventures [Monsters] Encounters Tables"),
        ("encounters", "Adventures Monsters [Encounters] Tables"),
        ("tables", "Adventures Monsters Encounters [Tables]"),
        ("prices", "Stash [Shop]"),
        ("sessions", "[Sessions] Log Statistics Graveyard"),
        ("notes", ""),
    ],
)
def test_a_gms_page_leads_to_the_others_of_its_place(gm, route, links):
    assert strip(gm, route) == links


def test_the_world_is_part_of_a_players_journal(pia):
    assert strip(pia, "notes") == "Sessions [World] Log Statistics Graveyard"


def test_the_encounters_are_still_at_the_address_of_the_page_of_foes(gm):
    gm.do("add-encounter", name="Guard room")
    assert "Guard room" in gm.client.get(f"/c/{gm.campaign.pk}/foes/").text
