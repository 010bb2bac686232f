from django.apps import AppConfig


class ServingConfig(AppConfig):
    name = "game.serving"
    #: The label under which its tables and migrations were released.
    label = "web"
