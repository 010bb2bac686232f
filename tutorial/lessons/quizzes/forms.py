"""The hidden fields by which a quiz's forms say what they act on."""

from django import forms

from tutorial.lessons.lesson import Lesson
from tutorial.lessons.models import QUESTIONS, SEED_LENGTH
from tutorial.lessons.quizzes.answering import Paper


class PaperForm(forms.Form):
    seed = forms.SlugField(max_length=SEED_LENGTH)
    sitting = forms.IntegerField(min_value=0)

    def paper(self, lesson: Lesson) -> Paper:
        return Paper(lesson.slug, self.cleaned_data["seed"], self.cleaned_data["sitting"])


class AnswerForm(PaperForm):
    number = forms.IntegerField(min_value=0, max_value=QUESTIONS - 1)
    misses = forms.IntegerField(min_value=0)
