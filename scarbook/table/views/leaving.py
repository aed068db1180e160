"""Deleting an account. It is here because it is a move in each of the person's campaigns."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaigns.accounts.access import SignedInRequest, signed_in
from campaigns.accounts.devices import sign_out_here
from campaigns.accounts.forms import OwnerForm
from campaigns.refusals import Refusal
from scarbook.table import seats
from scarbook.table.moves import leaving


@signed_in
def delete_account(request: SignedInRequest) -> HttpResponse:
    refusal = None
    form = OwnerForm(request, request.POST if request.method == "POST" else None)
    lost = seats.lost(request)
    if form.is_valid():
        try:
            if request.POST.get("sure") != "delete":
                raise Refusal(_("Tick the box first."))
            leaving.delete_account(request.user, lost)
        except Refusal as error:
            refusal = error
        else:
            sign_out_here(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("sign-in")
    alone, needed = leaving.run_only_by(request.user, lost)
    context = {"alone": alone, "needed": needed, "refusal": refusal, "form": form}
    response = render(request, "table/leaving.html", context, status=422 if form.is_bound else 200)
    return form.too_many.mark(response) if form.too_many else response
