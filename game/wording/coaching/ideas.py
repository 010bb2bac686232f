"""The first step of a hint: what to think about, without naming the move."""

from django.utils.translation import gettext as _

from game.bots.analysis import Analysis
from game.coach import Idea, idea_for
from game.rules.view import View
from game.wording.coaching.terms import estimate_note
from game.wording.sentences import paragraph


def nudge(view: View, analysis: Analysis) -> str:
    idea, is_partial = idea_for(view, analysis)
    needs_a_caveat = is_partial and idea is not Idea.NO_GRABBING
    caveat = _("But more than one move fits.") if needs_a_caveat else None
    return paragraph(idea_in_words(idea), caveat, estimate_note(analysis))


def idea_in_words(idea: Idea) -> str:
    return {
        Idea.NO_CHOICE: _("There is no other move."),
        Idea.ANY_MOVE: _("It makes little difference what you play here."),
        Idea.SUR_NOW: _("One of your cards can make a sur."),
        Idea.POINTS_NOW: _("There are points to take now. Look for the scoring cards."),
        Idea.CLUBS_NOW: _("Think of the clubs race: you can take a club now."),
        Idea.JACK_WAITS: _("Your jack can wait."),
        Idea.SET_UP: _("Think a turn ahead: can you lay down a card, and then take it yourself?"),
        Idea.KEEP_A_CARD: _("Think a turn ahead: which card is worth keeping in your hand?"),
        Idea.SAFE_TABLE: _(
            "Think of what you leave on the table: which move risks a sur the least?"
        ),
        Idea.SAFE_CARD: _("Keep a safe card for your next turn, so you do not give a sur then."),
        Idea.LEAVE_FEW_CLUBS: _("Think of the clubs: which move leaves the fewest on the table?"),
        Idea.LEAVE_FEW_POINTS: _("Which move leaves the fewest points on the table?"),
        Idea.LAST_CAPTURE: _("Who captures last? They get what is left on the table."),
        Idea.OWN_SURS: _("Think ahead: which move could bring you a sur later?"),
        Idea.THEIR_SURS: _("A careless move lets them make a sur, now or later."),
        Idea.CLUBS: _("The clubs race is still open. Think who will get each club."),
        Idea.CARD_POINTS: _("Follow the scoring cards: who will get each?"),
        Idea.TIE_BREAK: _("The points may come out equal. Who wins then?"),
        Idea.THE_WIN: _("Play for the win here, and not for the most points."),
        Idea.NO_GRABBING: _("The move that takes the most now is not the best one."),
        Idea.WEIGH_IT_ALL: _("Look at what each move takes, and at what it leaves for them."),
    }[idea]
