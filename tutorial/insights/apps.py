from django.apps import AppConfig


class InsightsConfig(AppConfig):
    name = "tutorial.insights"

    def ready(self) -> None:
        from game.review.keeping import round_assessed
        from tutorial.insights.own_mistakes import keep_mistakes

        round_assessed.connect(keep_mistakes)
