"""A signed-in learner's password and recovery code."""

from typing import cast

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from game.serving.pages import personal_page
from game.serving.requests import SiteRequest
from tutorial.learners import accounts, recovery
from tutorial.learners.forms import ChangePasswordForm, NewCodeForm
from tutorial.learners.models import Learner
from tutorial.learners.views.account_form import account_form, next_page

signed_in = login_required(login_url="learners:sign_in")


@require_safe
@signed_in
def recovery_code(request: SiteRequest) -> HttpResponse:
    learner = cast(Learner, request.user)
    if (code := recovery.unkept_code(learner)) is None:
        messages.info(request, _("Your code is not shown again. If it is lost, get a new one."))
        return redirect("learners:account")
    context = {"code": code, "fingerprint": recovery.fingerprint(learner)}
    return personal_page(request, "learners/recovery_code.html", context)


@require_POST
def keep_code(request: SiteRequest) -> HttpResponse:
    learner = request.user
    if isinstance(learner, Learner):
        if request.POST.get("shown") == recovery.fingerprint(learner):
            recovery.mark_kept(learner)
            return redirect(next_page(request))
        messages.warning(request, _("That code has been replaced, and no longer works."))
    return redirect(reverse("learners:recovery_code", query=request.GET))


@signed_in
@account_form(NewCodeForm, "learners/new_code.html")
def new_code(request: SiteRequest, form: NewCodeForm) -> HttpResponse | None:
    if not (learner := _confirmed(request, form)):
        return None
    accounts.replace_code(learner)
    return redirect("learners:recovery_code")


@signed_in
@account_form(ChangePasswordForm, "learners/change_password.html")
def change_password(request: SiteRequest, form: ChangePasswordForm) -> HttpResponse | None:
    if not (learner := _confirmed(request, form)):
        return None
    accounts.change_password(learner, form.cleaned_data["new_password"])
    update_session_auth_hash(request, learner)
    messages.success(request, _("Your new password is set."))
    return redirect("learners:account")


def _confirmed(request: SiteRequest, form: Form) -> Learner | None:
    """Asks for the password again, since a phone may be lent while signed in."""
    name = cast(Learner, request.user).name
    if not (learner := accounts.by_password(request, name, form.cleaned_data["password"])):
        form.add_error("password", _("That is not your password."))
    return learner
