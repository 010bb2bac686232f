"""Signing up, in and out, and recovering an account."""

from django.contrib import messages
from django.contrib.auth import login, logout
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from game.serving import limits
from game.serving.locks import writing_for
from game.serving.requests import SiteRequest
from tutorial.insights.today.practice import Practice
from tutorial.learners import accounts, recovery
from tutorial.learners.forms import RecoveryForm, SignInForm, SignUpForm
from tutorial.learners.merge_notice import MERGES
from tutorial.learners.middleware import GUEST_COOKIE
from tutorial.learners.models import Learner
from tutorial.learners.personal_data import merge_guest
from tutorial.learners.views.account_form import account_form, next_page
from tutorial.lessons.progress import READING_COOKIE


def sign_up(request: SiteRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("learners:account")
    return _sign_up_guest(request)


@account_form(SignUpForm, "learners/sign_up.html")
def _sign_up_guest(request: SiteRequest, form: SignUpForm) -> HttpResponse | None:
    name, password = form.cleaned_data["name"], form.cleaned_data["password"]
    namesakes = Learner.objects.named(name)
    if not namesakes.exists():
        if not limits.SIGN_UPS.allows(limits.address_of(request)):
            raise accounts.TooManyGuesses
        if learner := accounts.sign_up(request.ensure_learner(), name, password):
            return _enter(request, learner)
    if not namesakes.exists():
        form.add_error(None, _("You have just made an account under another name. Sign in to it."))
    elif learner := accounts.by_password(request, name, password):
        messages.info(request, _("You have this account already, so we signed you in."))
        return _enter(request, learner)
    else:
        form.add_error("name", _("That name is taken. If it is yours, sign in."))
    return None


@account_form(SignInForm, "learners/sign_in.html")
def sign_in(request: SiteRequest, form: SignInForm) -> HttpResponse | None:
    if learner := accounts.by_password(request, **form.cleaned_data):
        return _enter(request, learner)
    form.add_error(None, _("That name and password do not match."))
    return None


@account_form(RecoveryForm, "learners/recover.html")
def recover(request: SiteRequest, form: RecoveryForm) -> HttpResponse | None:
    name, code, password = (form.cleaned_data[field] for field in ("name", "code", "password"))
    if learner := accounts.by_code(request, name, code):
        accounts.reset(learner, password, code)
    elif not (learner := _reset_already(request, name, code, password)):
        form.add_error(None, _("That name and recovery code do not match."))
        return None
    messages.success(request, _("Your new password is set. The old code no longer works."))
    return _enter(request, learner)


@require_POST
def sign_out(request: SiteRequest) -> HttpResponse:
    logout(request)
    MERGES.forget(request.COOKIES.get(GUEST_COOKIE))
    response = redirect("home")
    response.delete_cookie(READING_COOKIE)
    return response


def _reset_already(request: SiteRequest, name: str, code: str, password: str) -> Learner | None:
    """The account, if this very form has used up its code and the reply was lost."""
    is_spent = recovery.has_just_spent(name, code)
    return accounts.by_password(request, name, password) if is_spent else None


def _enter(request: SiteRequest, learner: Learner) -> HttpResponse:
    guest = request.find_learner()
    practice = None if request.user.is_authenticated else Practice.of(request)
    if practice:
        practice = practice.handed_to(learner.pk, is_new=guest == learner.pk)
    if guest:
        if guest != learner.pk and GUEST_COOKIE in request.COOKIES:
            MERGES.allows(request.COOKIES[GUEST_COOKIE])
        merge_guest(guest, learner.pk)
    with writing_for(learner.pk):
        login(request, learner)
    code_page = reverse("learners:recovery_code", query=request.GET)
    response = redirect(code_page if recovery.unkept_code(learner) else next_page(request))
    if practice:
        practice.keep(request, response)
    return response
