"""Signing up, in and out, and recovering an account."""

from django.contrib.auth import authenticate, login, logout
from django.db import IntegrityError
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from game.language.reading import squeeze
from game.web import limits
from game.web.pages import TOO_MANY, form_page, personal_page
from game.web.requests import SiteRequest
from tutorial.learners import accounts
from tutorial.learners.forms import RecoveryForm, SignInForm, SignUpForm
from tutorial.learners.models import Learner
from tutorial.lessons.progress import READING_COOKIE


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
def sign_up(request: SiteRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("learners:account")
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if not limits.SIGN_UPS.allows(limits.address_of(request)):
            return _too_many(request, "sign_up", form)
        try:
            learner, code = accounts.sign_up(request.ensure_learner(), **form.cleaned_data)
        except IntegrityError:
            form.add_error("name", form.TAKEN)
        else:
            login(request, learner)
            return personal_page(request, "learners/recovery_code.html", {"code": code})
    elif learner_again := _sent_again(request, form):
        return _with_new_code(request, learner_again, form.cleaned_data["password"])
    return form_page(request, "learners/sign_up.html", form)


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
def sign_in(request: SiteRequest) -> HttpResponse:
    form = SignInForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        name = form.cleaned_data["name"]
        if not _may_try(request, name):
            return _too_many(request, "sign_in", form)
        learner = authenticate(request, username=name, password=form.cleaned_data["password"])
        if isinstance(learner, Learner):
            _enter(request, learner)
            return redirect("learners:progress")
        form.add_error(None, _("That name and password do not match."))
    return form_page(request, "learners/sign_in.html", form)


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
def recover(request: SiteRequest) -> HttpResponse:
    form = RecoveryForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        name = form.cleaned_data["name"]
        if not _may_try(request, name):
            return _too_many(request, "recover", form)
        if learner := accounts.recoverable(name, form.cleaned_data["code"]):
            return _with_new_code(request, learner, form.cleaned_data["password"])
        form.add_error(None, _("That name and recovery code do not match."))
    return form_page(request, "learners/recover.html", form)


@require_POST
def sign_out(request: SiteRequest) -> HttpResponse:
    logout(request)
    response = redirect("home")
    response.delete_cookie(READING_COOKIE)
    return response


def _sent_again(request: SiteRequest, form: SignUpForm) -> Learner | None:
    """The account that this very form made, if its reply and so its recovery code were lost."""
    if not form.has_error("name", "taken") or form.has_error("password"):
        return None
    name, password = form.data["name"], form.cleaned_data["password"]
    learner = _may_try(request, name) and authenticate(request, username=name, password=password)
    return learner if isinstance(learner, Learner) else None


def _with_new_code(request: SiteRequest, learner: Learner, password: str) -> HttpResponse:
    code = accounts.set_secrets(learner, password)
    _enter(request, learner)
    return personal_page(request, "learners/recovery_code.html", {"code": code})


def _enter(request: SiteRequest, learner: Learner) -> None:
    if guest := request.find_learner():
        accounts.merge_guest(guest, learner.pk)
    limits.GUESSES_FROM_ONE_PLACE.forget(f"{learner.name_key} {limits.address_of(request)}")
    login(request, learner)


def _may_try(request: SiteRequest, name: str) -> bool:
    name, address = squeeze(name), limits.address_of(request)
    return (
        limits.GUESSES_FROM_ONE_PLACE.allows(f"{name} {address}")
        and limits.GUESSES_AT_A_NAME.allows(name)
        and limits.SIGN_INS.allows(address)
    )


def _too_many(request: SiteRequest, page: str, form: Form) -> HttpResponse:
    form.add_error(None, limits.too_many())
    return personal_page(request, f"learners/{page}.html", {"form": form}, status=TOO_MANY)
