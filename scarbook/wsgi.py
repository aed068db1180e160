import os

from django.core.wsgi import get_wsgi_application

from scarbook.serving.encodings import only_utf_8

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scarbook.settings")

application = only_utf_8(get_wsgi_application())
