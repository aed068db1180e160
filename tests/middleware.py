"""The tests' own middleware."""

from collections import Counter

from django.http import QueryDict
from django.http.request import HttpHeaders
from greenlet import getcurrent, greenlet


def on_an_empty_stack(get_response):
    """Call each view with no frames beneath it, which only saves time.

    CPython keeps frames in blocks of 16 KB, and maps and unmaps a block whenever a call crosses
    the edge. Above pytest's frames that edge lies inside the ORM, which costs a third of a request.
    """

    def respond(request):
        stack = greenlet(get_response)
        stack.gr_context = getcurrent().gr_context
        return stack.switch(request)

    return respond


def tell_address(get_response):
    """Whom the server takes a request to be from."""

    def told(request):
        response = get_response(request)
        response["Test-Address"] = request.META["REMOTE_ADDR"]
        return response

    return told


def tell_lookups(get_response):
    """What a request was asked for, as `response.lookups`: a part, a name, and how many times.

    A field that is only asked whether it is there counts among the "flags".
    """
    lookups = []

    class Fields(QueryDict):
        def __getitem__(self, name):
            lookups.append(("fields", name))
            return super().__getitem__(name)

        def getlist(self, name, default=None):
            lookups.append(("fields", name))
            return super().getlist(name, default)

        def __contains__(self, name):
            lookups.append(("flags", name))
            return super().__contains__(name)

    class Cookies(dict):
        def __getitem__(self, name):
            lookups.append(("cookies", name))
            return super().__getitem__(name)

        def get(self, name, default=None):
            lookups.append(("cookies", name))
            return super().get(name, default)

    class Headers(HttpHeaders):
        def __getitem__(self, name):
            lookups.append(("headers", name))
            return super().__getitem__(name)

    def told(request):
        request.GET = Fields(request.GET.urlencode())
        request.POST = Fields(request.POST.urlencode())
        request.COOKIES, request.headers = Cookies(request.COOKIES), Headers(request.META)
        lookups.clear()
        response = get_response(request)
        response.lookups = [(*lookup, times) for lookup, times in Counter(lookups).items()]
        return response

    return told
