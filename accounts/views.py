from typing import Any

from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import devices, rates
from accounts.access import (
    SignedInRequest,
    anyone,
    anyone_with_the_link,
    signed_in,
    without_path_in_referrers,
)
from accounts.forms import NameForm, PasswordForm, SignInForm
from accounts.links import shared_link
from accounts.models import Person, SignInLink


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm
    next_page = "start"

    def dispatch(self, request: HttpRequest, *arguments: Any, **route: Any) -> Any:
        """Its `?next=` may hold an invite."""
        return without_path_in_referrers(super().dispatch(request, *arguments, **route))

    def form_invalid(self, form: Any) -> HttpResponse:
        response = super().form_invalid(form)
        too_many: rates.TooMany | None = form.too_many
        return too_many.mark(response) if too_many else response


sign_in = anyone(SignIn.as_view())


@anyone_with_the_link
def sign_in_link(request: HttpRequest, token: str) -> HttpResponse:
    """GET only shows a button, because chat apps fetch links for their previews."""
    link = SignInLink.find(token)
    if link is None:
        return render(request, "accounts/link_spent.html", status=410)
    form = NameForm(request.POST if request.method == "POST" else None)
    if request.method != "POST" or not (link.person or form.is_valid()):
        return render(request, "accounts/link.html", {"person": link.person, "form": form})
    # Each start prints a new link for the first account; using one spends them all.
    spent = SignInLink.objects.filter(Q(pk=link.pk) if link.person else Q(person=None))
    with transaction.atomic():
        if not spent.delete()[0]:  # another request was quicker
            return render(request, "accounts/link_spent.html", status=410)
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
    salt = person.device_salt
    context = {"naming": naming, "securing": securing, "devices": person.devices.all()}
    if naming.is_valid():
        person.name = naming.cleaned_data["name"]
        messages.success(request, _("Your name is changed."))
    elif securing.is_valid():
        try:
            rates.NEW_PASSWORDS.spend(person.pk)
        except rates.TooMany as error:
            securing.add_error(None, error.message)
            return error.mark(render(request, "accounts/account.html", context))
        person.username = securing.cleaned_data["username"]
        person.set_password(securing.cleaned_data["password"])
        messages.success(request, _("Your password is set."))
    else:
        return render(request, "accounts/account.html", context)
    person.save(update_fields=["name", "username", "password", "device_salt"])
    if person.device_salt != salt:
        update_session_auth_hash(request, person)
        devices.sign_out(person, person.devices.exclude(pk=request.session.session_key))
    return redirect("account")


@signed_in
@require_POST
def another_device(request: SignedInRequest) -> HttpResponse:
    rates.NEW_LINKS.spend(request.user.pk)
    link = shared_link(request, SignInLink.issue(request.user, SignInLink.SHORT))
    minutes = SignInLink.SHORT.seconds // 60
    return render(request, "accounts/another_device.html", {"link": link, "minutes": minutes})


@signed_in
@require_POST
def sign_out(request: SignedInRequest) -> HttpResponse:
    devices.sign_out(request.user, request.user.devices.filter(pk=request.session.session_key))
    logout(request)
    return redirect("sign-in")


@signed_in
@require_POST
def sign_out_device(request: SignedInRequest) -> HttpResponse:
    others = request.user.devices.exclude(pk=request.session.session_key)
    chosen = [each.pk for each in others if each.handle == request.POST.get("device")]
    devices.sign_out(request.user, others.filter(pk__in=chosen))
    messages.success(request, _("That device is signed out."))
    return redirect("account")
