from django.apps import AppConfig


class ExercisesConfig(AppConfig):
    name = "tutorial.exercises"

    def ready(self) -> None:
        from game.table.play import round_finished
        from tutorial.exercises.own_puzzles import keep_last_deal_mistake

        round_finished.connect(keep_last_deal_mistake)
