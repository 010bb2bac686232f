from django.apps import AppConfig


class FriendsConfig(AppConfig):
    name = "game.friends"

    def ready(self) -> None:
        from game.friends.company import add_company
        from game.table.views.page import seat_shown

        seat_shown.connect(add_company)
