import secrets
from datetime import timedelta
from hashlib import sha256
from typing import Any, ClassVar, Self

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import check_password
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _


def new_token() -> str:
    return secrets.token_urlsafe(16)


class People(BaseUserManager["Person"]):
    def get_by_natural_key(self, username: str | None) -> "Person":
        # Phones capitalise the first letter.
        return self.get(username=(username or "").casefold())

    def create_superuser(self, username: str, password: str | None, **fields: Any) -> "Person":
        person = Person(username=username.casefold(), is_host=True, **{"name": username, **fields})
        person.set_password(password)
        person.save()
        return person


class Person(AbstractBaseUser):
    """A name is all that anyone needs. A sign-in name and a password can come later."""

    name = models.CharField(_("name"), max_length=40)
    username = models.CharField(
        _("sign-in name"), max_length=40, unique=True, null=True, blank=True
    )
    language = models.CharField(_("Language"), max_length=10, blank=True)
    """Empty follows the browser."""
    is_host = models.BooleanField(default=False)
    is_allowed = models.BooleanField(default=False)
    """The host lets them create campaigns, on a server where not everyone may."""
    device_salt = models.CharField(max_length=32, default=new_token)

    objects: ClassVar[People] = People()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.name

    @property
    def may_create_campaigns(self) -> bool:
        return self.is_host or self.is_allowed or settings.CREATORS == "anyone"

    def get_session_auth_hash(self) -> str:
        # Django ties this to the password, so adding a first one would sign other devices out.
        return salted_hmac("accounts.Person", self.device_salt, algorithm="sha256").hexdigest()

    def set_password(self, raw_password: str | None) -> None:
        """Replacing a password signs the other devices out; re-hashing the same one does not."""
        if self.password and not check_password(raw_password, self.password):
            self.device_salt = new_token()
        super().set_password(raw_password)


class Device(AbstractBaseSession):
    """A browser's session; see `accounts.devices`."""

    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="devices")
    browser = models.CharField(max_length=40, blank=True)
    seen = models.DateTimeField(auto_now=True)
    """Right to the day: a session is saved on its first request of each."""

    class Meta:
        ordering = ["-seen"]

    @property
    def handle(self) -> str:
        """Names it on a page, where its key must never be."""
        return sha256(self.session_key.encode()).hexdigest()[:16]


class Tally(models.Model):
    """How often something was done lately; see `accounts.rates`."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField()
    until = models.DateTimeField()


class SignInLink(models.Model):
    """Works once. With no person, it creates the host's account."""

    SHORT = timedelta(minutes=10)
    LONG = timedelta(hours=24)
    MOST = 10
    """For each person. A further one replaces the oldest."""

    digest = models.CharField(max_length=64, unique=True)
    person = models.ForeignKey(Person, models.CASCADE, null=True)
    expires = models.DateTimeField()

    @classmethod
    def issue(cls, person: Person | None, lasts: timedelta) -> str:
        """Returns the link's path. Only a hash of its token is kept."""
        token, now = new_token(), timezone.now()
        cls.objects.filter(expires__lte=now).delete()
        cls.objects.create(digest=cls.digest_of(token), person=person, expires=now + lasts)
        theirs = cls.objects.filter(person=person).order_by("-pk").values_list("pk", flat=True)
        cls.objects.filter(pk__in=list(theirs[cls.MOST :])).delete()
        return reverse("sign-in-link", args=[token])

    @classmethod
    def find(cls, token: str) -> Self | None:
        return cls.objects.filter(digest=cls.digest_of(token), expires__gt=timezone.now()).first()

    @staticmethod
    def digest_of(token: str) -> str:
        return sha256(token.encode()).hexdigest()
