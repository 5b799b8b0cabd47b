"""Base classes for the admin's pages. A ModelAdmin gives each its address."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.mixins import PermissionRequiredMixin
from django.contrib.auth.models import User
from django.core.paginator import Page, Paginator
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.views.generic import FormView, TemplateView, View

from turnwright.host import Forbidden, Refusal

from .forms import add_refusal
from .locking import atomic_change
from .parsing import parse_int
from .questions import Question


def user_of(request: HttpRequest) -> User:
    """The admin lets nobody anonymous this far."""
    return cast(User, request.user)


def warn(request: HttpRequest, warnings: Iterable[str]) -> None:
    for warning in warnings:
        messages.warning(request, warning)


def download(contents: bytes | str, name: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, name) or "attachment"
    return HttpResponse(contents, content_type, headers={"Content-Disposition": disposition})


class AdminView(PermissionRequiredMixin, TemplateView):
    """A page in the admin's frame. With no `permission_required`, anyone who is signed in can open it."""

    permission_required: Any = ()
    queryset: QuerySet[Any]
    context_object_name = ""
    title = ""
    """It may hold `{object}`."""
    success_url: Any = ""

    @cached_property
    def object(self) -> Any:
        """The row of `queryset` whose `pk` is in the address, if there is one."""
        return get_object_or_404(self.get_queryset(), pk=parse_int(self.kwargs["pk"])) if "pk" in self.kwargs else None

    def get_queryset(self) -> QuerySet[Any]:
        return self.queryset.all()

    @property
    def user(self) -> User:
        return user_of(self.request)

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        own = {"view": self, "title": self.get_title(), self.context_object_name: self.object}
        return super().get_context_data(**{**admin.site.each_context(self.request), **own, **context})

    def get_title(self) -> str:
        return self.title.format(object=self.object)

    def paginate(self, items: Sequence[Any] | QuerySet[Any], size: int = 100, key: str = "page") -> Page[Any]:
        return Paginator(items, size).get_page(self.request.GET.get(key))

    def done(self, message: str, url: str = "") -> HttpResponse:
        messages.success(self.request, message)
        return redirect(url or self.get_success_url())

    def get_success_url(self) -> str:
        """Where a change leads, and so does Back."""
        return str(self.success_url)


class ButtonMixin(View):
    """A change that needs no form of its own."""

    http_method_names = ["post"]

    def post(self, request: HttpRequest, **kwargs: Any) -> HttpResponse:
        with atomic_change():
            return self.perform()

    def perform(self) -> HttpResponse:
        raise NotImplementedError


class ButtonView(AdminView, ButtonMixin):
    """The site shows a refusal on the page that the button was on."""


class ServiceFormMixin(FormView[Any]):
    """A form whose `form_valid` calls a service. A refusal or a question appears on it, with what was typed."""

    form_class: Any = forms.Form
    intro = ""
    submit_label = "Save"
    is_destructive = False

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        context: dict[str, Any] = {}
        with atomic_change():
            form = self.get_form()
            try:
                with transaction.atomic():
                    if form.is_valid():
                        return self.form_valid(form)
            except Question as question:
                context["question"] = question
            except Forbidden:
                raise
            except Refusal as refusal:
                add_refusal(form, refusal)
        vars(self).pop("object", None)  # The service may have changed it before it was rolled back.
        return self.render_to_response(self.get_context_data(form=form, **context))


class ServiceFormView(AdminView, ServiceFormMixin):
    """Such a form in the admin's frame."""

    template_name = "common/form.html"
