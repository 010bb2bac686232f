from game.rules.board import View
from game.serving.analyses import analysis_of
from game.wording.coaching import nudge


def hint_for(view: View) -> str:
    return nudge(view, analysis_of(view))
