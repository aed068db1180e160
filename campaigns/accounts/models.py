import secrets
from datetime import timedelta
from hashlib import sha256
from typing import Any, ClassVar, NamedTuple, Self

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import check_password
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac
from django.utils.translation import gettext_lazy as _


def new_token() -> str:
    return secrets.token_urlsafe(16)


CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that looks like another
CODE_LENGTH = 8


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
    generation = models.PositiveIntegerField(default=0, db_default=0)
    """It rises when a GM reports their phone lost. Each sign-in takes it, so that the seat can
    refuse the devices from before, and no other campaign is affected."""
    password_generation = models.PositiveIntegerField(null=True, blank=True)
    """Set if a device from an earlier generation added the password, which then proves no more."""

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
        """Replacing a password ends the other devices and links; re-hashing the same does not."""
        if self.password and not check_password(raw_password, self.password):
            self.device_salt = new_token()
            SignInLink.objects.filter(person=self.pk, person__isnull=False).delete()
        super().set_password(raw_password)


class Device(AbstractBaseSession):
    """A browser's session; see `campaigns.accounts.devices`."""

    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="devices")
    browser = models.CharField(max_length=40, blank=True)
    seen = models.DateTimeField(auto_now=True)
    """Right to the day: a session is saved on its first request of each."""
    generation = models.PositiveIntegerField(default=0, db_default=0)
    """Its person's, when it signed in."""
    tag = models.CharField(max_length=32, blank=True, db_default="", db_index=True)
    """Names it once it has knocked at a table. Unlike its key, this outlasts signing in."""

    class Meta:
        ordering = ["-seen"]

    @property
    def is_known(self) -> bool:
        return bool(self.person_id or self.tag)

    @property
    def handle(self) -> str:
        """Names it on a page, where its key must never be."""
        return sha256(self.session_key.encode()).hexdigest()[:16]


class Receipt(models.Model):
    """What came of a plain form; see `campaigns.accounts.receipts`."""

    form = models.CharField(max_length=64, unique=True)
    browser = models.CharField(max_length=64, blank=True, db_index=True)
    """If the form began the device's session: who may ask for that cookie again."""
    device = models.ForeignKey(Device, models.CASCADE, related_name="+")
    location = models.TextField()
    expires = models.DateTimeField()


class Tally(models.Model):
    """How often something was done lately; see `campaigns.accounts.rates`."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField()
    until = models.DateTimeField()


class Issued(NamedTuple):
    path: str
    code: str


class OneTimeLink(models.Model):
    """Only hashes of its token and its short code are kept. Either one opens it."""

    route: ClassVar[str]

    digest = models.CharField(max_length=64, unique=True)
    code_digest = models.CharField(max_length=64, blank=True, db_index=True)
    device = models.ForeignKey(Device, models.CASCADE, null=True, related_name="+")
    """The one that made it. Signing that out takes its links too, or it could return by one."""
    expires = models.DateTimeField()

    class Meta:
        abstract = True

    @classmethod
    def make(cls, lasts: timedelta, *, coded: bool = True, **fields: Any) -> Issued:
        token, now = new_token(), timezone.now()
        code = get_random_string(CODE_LENGTH, CODE_LETTERS) if coded else ""
        cls._default_manager.filter(expires__lte=now).delete()
        cls._default_manager.create(
            digest=cls.digest_of(token),
            code_digest=code and cls.digest_of_code(code),
            expires=now + lasts,
            **fields,
        )
        return Issued(reverse(cls.route, args=[token]), code)

    @classmethod
    def find(cls, token: str) -> Self | None:
        fits = models.Q(digest=cls.digest_of(token))
        fits |= models.Q(code_digest=cls.digest_of_code(token))
        return cls._default_manager.filter(fits, expires__gt=timezone.now()).first()

    @staticmethod
    def digest_of(token: str) -> str:
        return sha256(token.encode()).hexdigest()

    @staticmethod
    def digest_of_code(code: str) -> str:
        # Keyed, since whoever read a plain hash could try every code.
        return salted_hmac("accounts.code", code, algorithm="sha256").hexdigest()


class SignInLink(OneTimeLink):
    """With no person, it creates the host's account."""

    SHORT = timedelta(minutes=10)
    LONG = timedelta(hours=24)
    MOST = 10
    """For each person. A further one replaces the oldest."""

    route = "sign-in-link"

    person = models.ForeignKey(Person, models.CASCADE, null=True)

    @classmethod
    def make(cls, lasts: timedelta, *, coded: bool = True, **fields: Any) -> Issued:
        issued = super().make(lasts, coded=coded, **fields)
        theirs = cls.objects.filter(person=fields["person"]).order_by("-pk")
        cls.objects.filter(pk__in=list(theirs.values_list("pk", flat=True)[cls.MOST :])).delete()
        return issued

    @property
    def generation(self) -> int:
        """A device passes on its own. A link from the terminal has the latest."""
        source = self.device or self.person
        return source.generation if source else 0

    @classmethod
    def issue(cls, person: Person | None, lasts: timedelta) -> str:
        """The path of a link for the terminal. It lasts too long for a code."""
        return cls.make(lasts, coded=False, person=person).path
