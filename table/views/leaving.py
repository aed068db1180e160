"""Deleting an account. It is here because it is a move in each of the person's campaigns."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import SignedInRequest, signed_in
from campaigns.refusals import Refusal
from table.moves import leaving


@signed_in
def delete_account(request: SignedInRequest) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        try:
            if request.POST.get("sure") != "delete":
                raise Refusal(_("Tick the box first."))
            leaving.delete_account(request.user)
        except Refusal as error:
            refusal = error
        else:
            logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("sign-in")
    alone, needed = leaving.run_only_by(request.user)
    context = {"alone": alone, "needed": needed, "refusal": refusal}
    return render(request, "table/leaving.html", context, status=422 if refusal else 200)
