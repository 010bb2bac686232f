"""The hidden fields by which a quiz's forms say what they act on."""

from django import forms

from tutorial.lessons.lesson import Lesson
from tutorial.lessons.models import QUESTIONS, SEED_LENGTH
from tutorial.lessons.quizzes.answering import QuestionSet


class QuestionSetForm(forms.Form):
    seed = forms.SlugField(max_length=SEED_LENGTH)
    sitting = forms.IntegerField(min_value=0)

    def asked(self, lesson: Lesson) -> QuestionSet:
        return QuestionSet(lesson.slug, self.cleaned_data["seed"], self.cleaned_data["sitting"])


class AnswerForm(QuestionSetForm):
    number = forms.IntegerField(min_value=0, max_value=QUESTIONS - 1)
    misses = forms.IntegerField(min_value=0)
