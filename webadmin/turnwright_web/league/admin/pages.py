"""What the admin's pages share: rendering, and forms that call a service."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from turnwright.host import Forbidden, Refusal
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.parsing import parse_int
from turnwright_web.common.questions import Question

from ..admin_site import url_of
from ..roles import Role, role_of

_Row = TypeVar("_Row", bound=Model)
_Item = TypeVar("_Item")


def page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    return render(request, template, {**admin.site.each_context(request), "title": title, **context})


def form_page(
    request: HttpRequest,
    title: str,
    form: forms.BaseForm,
    act: Callable[[dict[str, Any]], HttpResponse],
    template: str = "common/form.html",
    **context: Any,
) -> HttpResponse:
    """Shows the form until `act` takes its data. A refusal or a question appears on it, with what was typed."""
    if form.is_valid():
        try:
            with atomic_change():
                return act(form.cleaned_data)
        except Question as question:
            context |= {"question": question, "is_preview": False}
        except Forbidden:
            raise
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return page(request, template, title, form=form, **context)


def posted(request: HttpRequest) -> Any:
    """A form's data, or None if it hasn't been sent."""
    return request.POST if request.method == "POST" else None


def done(request: HttpRequest, message: str, name: str, *args: object) -> HttpResponse:
    messages.success(request, message)
    return redirect(url_of(name, *args))


def who(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def is_organiser(request: HttpRequest) -> bool:
    return role_of(request.user) >= Role.ORGANISER


def found(rows: QuerySet[_Row], pk: object) -> _Row:
    if (number := parse_int(pk)) is None:
        raise Http404
    return get_object_or_404(rows, pk=number)


def paged(
    request: HttpRequest, items: Sequence[_Item] | QuerySet[Any], size: int = 100, key: str = "page"
) -> Page[Any]:
    return Paginator(items, size).get_page(request.GET.get(key))
