def test_a_page_is_sent_only_what_changed(gm, pia, hedda, nettle):
    gm.do("start-session")
    pia.do("mark-stress", hedda)
    pia.do("add-wound", hedda, severity="minor", words="Grazed")
    changes = gm.read("party", since=2)
    assert "Grazed" in changes
    assert "Nettle" not in changes
    assert "marks 1 stress" not in changes


def test_a_struck_entry_is_sent_again(gm, pia, hedda):
    pia.do("mark-stress", hedda)
    pia.undo()
    assert 'class="entry undone" id="entry-1"' in gm.get("party", since=1).text


def test_a_page_ahead_of_the_server_is_redrawn_whole(gm, hedda):
    response = gm.get("party", since=99)
    assert "Hedda" in response.text
    assert response["Scarbook-At"] == "0"
