"""A browser without scripts: it sends a page's own form, with its hidden fields."""

import re
from copy import deepcopy

from django.test import Client


def browser(like=None):
    """With `like`, the same browser as it is now: what reaches one does not reach the other."""
    client = Client(enforce_csrf_checks=True)
    if like:
        client.cookies = deepcopy(like.cookies)
    return client


def hidden_fields(html, button):
    (form,) = (each for each in re.findall(r"<form.*?</form>", html, re.DOTALL) if button in each)
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', form))


def send(client, path, button, action=None, **typed):
    return client.post(action or path, hidden_fields(client.get(path).text, button) | typed)


def signed_in_as(client):
    person = client.get("/account/").wsgi_request.user
    return person if person.is_authenticated else None
