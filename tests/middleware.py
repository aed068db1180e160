def tell_address(get_response):
    """No page shows whom the server takes a request to be from, so the tests' server says it."""

    def told(request):
        response = get_response(request)
        response["Test-Address"] = request.META["REMOTE_ADDR"]
        return response

    return told
