"""The site for a WSGI server, which must itself bound its threads and buffer slow requests."""

from django.core.wsgi import get_wsgi_application
from servestatic import ServeStatic

from tutorial.startup import prepare
from tutorial.staticfiles import serving_options

prepare()
application = ServeStatic(get_wsgi_application(), **serving_options())
