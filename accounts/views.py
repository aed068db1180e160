from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, anyone, signed_in
from accounts.forms import NameForm, PasswordForm
from accounts.links import shared_link
from accounts.models import Person, SignInLink

sign_in = anyone(LoginView.as_view(template_name="accounts/sign_in.html", next_page="start"))


@anyone
@transaction.atomic
def sign_in_link(request: HttpRequest, token: str) -> HttpResponse:
    """GET only shows a button, because chat apps fetch links for their previews."""
    link = SignInLink.find(token)
    if link is None:
        return render(request, "accounts/link_spent.html", status=410)
    form = NameForm(request.POST if request.method == "POST" else None)
    if request.method != "POST" or not (link.person or form.is_valid()):
        return render(request, "accounts/link.html", {"person": link.person, "form": form})
    # Each start prints a new link for the first account; using one spends them all.
    SignInLink.objects.filter(Q(pk=link.pk) if link.person else Q(person=None)).delete()
    login(request, link.person or Person.objects.create(is_host=True, **form.cleaned_data))
    return redirect("start")


@signed_in
def account(request: SignedInRequest) -> HttpResponse:
    person = request.user
    naming = NameForm(
        request.POST if "name" in request.POST else None, initial={"name": person.name}
    )
    del naming.fields["name"].widget.attrs["autofocus"]
    securing = PasswordForm(
        request.POST if "password" in request.POST else None,
        initial={"username": person.username or person.name},
    )
    securing.person = person
    if naming.is_valid():
        person.name = naming.cleaned_data["name"]
        messages.success(request, _("Your name is changed."))
    elif securing.is_valid():
        person.username = securing.cleaned_data["username"]
        person.set_password(securing.cleaned_data["password"])
        messages.success(request, _("Your password is set."))
    else:
        return render(request, "accounts/account.html", {"naming": naming, "securing": securing})
    person.save()
    update_session_auth_hash(request, person)
    return redirect("account")


@signed_in
@require_POST
def another_device(request: SignedInRequest) -> HttpResponse:
    link = shared_link(request, SignInLink.issue(request.user, SignInLink.SHORT))
    minutes = SignInLink.SHORT.seconds // 60
    return render(request, "accounts/another_device.html", {"link": link, "minutes": minutes})


@signed_in
@require_POST
def sign_out(request: SignedInRequest) -> HttpResponse:
    logout(request)
    return redirect("sign-in")
