import os

from django.core.wsgi import get_wsgi_application

from scarbook.serving.encodings import only_utf_8
from scarbook.serving.marks import marking_answers

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scarbook.settings")

application = marking_answers(only_utf_8(get_wsgi_application()))
