from tests.seats import fresh, text


def test_the_gm_answers_for_an_absent_player(gm, pia, hedda, nettle):
    pia.do("challenge", hedda, rival=nettle.pk, action="smash")
    card = text(gm.do("answer", nettle.challenges.get(), action="smash", dice=[5, 3]))
    for words in ("Margin +9", "Margin +6", "Both effects happen", "Hedda is favoured"):
        assert words in card
    assert not nettle.challenges.exists()


def test_only_a_persuasion_that_works_offers_the_refusal(pia, otto, hedda, nettle):
    for faces, offered in (([20, 1], False), ([1, 20], True)):
        pia.do("challenge", hedda, rival=nettle.pk, action="bargain", persuasion="on")
        card = otto.do("answer", nettle.challenges.get(), action="lore", dice=faces)
        assert ("Refuse 1 stress" in text(card)) == offered
    otto.do("refuse", nettle.challenges.get())
    assert fresh(nettle).stress == 1
