"""Bringing an adventure in: a file or pasted text, the wait, the preview, and the GM's yes."""

from collections.abc import Iterable
from pathlib import PurePath

from django import forms
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy, takes_file
from campaigns.common.files import MB
from campaigns.forms import uploaded_file
from campaigns.journal import outbox
from campaigns.journal.door import go_to, moves
from campaigns.journal.models import Entry
from campaigns.journal.moves import Move
from campaigns.live.pages import live_page
from campaigns.refusals import Refusal, cleaned
from scarbook.adventures import bookmarks, uploads
from scarbook.adventures.models import LONGEST_TITLE, Adventure
from scarbook.adventures.moves import shelf
from scarbook.adventures.reading import messages
from scarbook.adventures.reading.found import LARGEST_FILE, MOST_PAGES, Cause
from scarbook.adventures.reading.process import Done, Failed


class TitleForm(forms.Form):
    title = forms.CharField(label=gettext_lazy("Title"), max_length=LONGEST_TITLE, required=False)


@shows(Policy.GM)
def page(request: TableRequest) -> HttpResponse:
    context = {"size": LARGEST_FILE // MB, "pages": MOST_PAGES}
    return live_page(request, "adventures/read.html", context, follows=())


def start(request: TableRequest, chunks: Iterable[bytes], name: str = "") -> HttpResponse:
    context = {"reading": uploads.start(request.member, chunks), "name": name}
    return render(request, "adventures/read_progress.html", context)


@takes_file(lambda: LARGEST_FILE)
@shows(Policy.GM, previews=True)
def upload(request: TableRequest) -> HttpResponse:
    file = uploaded_file(request, LARGEST_FILE)
    return start(request, file.chunks(), PurePath(file.name or "").stem)


@shows(Policy.GM, previews=True)
def paste(request: TableRequest) -> HttpResponse:
    text = request.POST.get("pasted", "").replace("\0", "")
    if not text.strip():
        raise Refusal(messages.why(Cause.EMPTY), "pasted")
    return start(request, [text.encode(errors="replace")])


@shows(Policy.GM)
def progress(request: TableRequest) -> HttpResponse:
    """It asks for itself again until there is a preview, or a cause."""
    reading, name = request.GET.get("reading", ""), request.GET.get("name", "")
    context: dict[str, object] = {"reading": reading, "name": name}
    match uploads.state(request.member, reading):
        case Done(book):
            title = (book.title or name)[:LONGEST_TITLE]
            context |= {"book": book, "title": title, "remarks": messages.remarks(book.doubts)}
            return render(request, "adventures/read_preview.html", context)
        case Failed(cause):
            context["failure"] = messages.why(cause)
        case so_far:
            context["progress"] = so_far
    return render(request, "adventures/read_progress.html", context)


def open_it(request: TableRequest, entry: Entry) -> HttpResponse:
    return bookmarks.to_the_newest(request, go_to(request, "adventure", entry.campaign_id))


@moves(Policy.GM, answer=open_it)
def bring_out(request: TableRequest, move: Move, adventure: Adventure) -> None:
    shelf.bring_out(move, adventure)


@shows(Policy.GM, previews=True)
def keep(request: TableRequest) -> HttpResponseBase:
    """Store the rooms before the door, which takes the lock."""
    outbox.check_sender(request)
    if outbox.earlier_entry(request):  # the door repeats its answer, and makes no move
        return bring_out(request, campaign=request.campaign.pk, adventure=None)
    state = uploads.state(request.member, request.POST.get("reading", ""))
    if not isinstance(state, Done):
        raise Refusal(_("That preview is out of date. Read the text again."))
    title = cleaned(TitleForm(request.POST))["title"] or state.book.title or _("Untitled")
    adventure = shelf.store(request.campaign, title, state.book.pages, state.book.tables)
    response = bring_out(request, campaign=request.campaign.pk, adventure=adventure)
    if adventure.deleted:  # the move was refused
        adventure.delete()
    return response
