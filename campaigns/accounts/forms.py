from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.accounts import links, rates
from campaigns.accounts.access import SignedInRequest
from campaigns.accounts.models import Person


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=40,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "given-name"}),
    )


class SignInForm(AuthenticationForm):
    too_many: rates.TooMany | None = None

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        del self.fields["username"].widget.attrs["autofocus"]  # it would scroll past the code

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        assert self.request
        try:
            with rates.guessing(self.request, self.cleaned_data["username"].casefold()):
                return super().clean()
        except rates.TooMany as error:
            self.too_many = error
            raise forms.ValidationError(error.message) from error


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code or link"),
        max_length=1000,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )

    def clean_code(self) -> str:
        if path := links.path_for(self.cleaned_data["code"]):
            return path
        raise forms.ValidationError(
            _("That code is mistyped, used or expired. Check it, or make a new one.")
        )


class OwnerForm(forms.Form):
    """Asks for the password, if there is one, before a change that could lock its owner out."""

    current = forms.CharField(
        label=_("Current password"),
        max_length=200,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}, render_value=True),
    )

    too_many: rates.TooMany | None = None

    def __init__(self, request: SignedInRequest, data: QueryDict | None, **options: Any) -> None:
        super().__init__(data, **options)
        self.request, self.person = request, request.user
        if not self.person.username:
            del self.fields["current"]

    def clean_current(self) -> None:
        try:
            with rates.guessing(self.request, self.person.username or ""):
                if not self.person.check_password(self.cleaned_data["current"]):
                    raise forms.ValidationError(
                        _(
                            "That is not your password. If you have forgotten it, "
                            "whoever runs the server can remove it."
                        )
                    )
        except rates.TooMany as error:
            self.too_many = error
            raise forms.ValidationError(error.message) from error


class PasswordForm(OwnerForm):
    username = forms.CharField(
        label=_("Sign-in name"),
        max_length=40,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    password = forms.CharField(
        label=_("New password"),
        max_length=200,
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    def clean_username(self) -> str:
        username = Person.normalize_username(self.cleaned_data["username"]).casefold()[:40]
        if Person.objects.filter(username=username).exclude(pk=self.person.pk).exists():
            raise forms.ValidationError(_("Someone else signs in with that name. Try another."))
        return str(username)
