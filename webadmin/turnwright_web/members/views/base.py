"""Base classes for the members' pages."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.views.generic import TemplateView

from turnwright.host import Refusal
from turnwright_web.common import limits
from turnwright_web.common.middleware import CONTENT_POLICY, too_fast_page
from turnwright_web.common.models import Site
from turnwright_web.common.parsing import parse_int
from turnwright_web.common.views import ButtonMixin, ServiceFormMixin
from turnwright_web.league import browsers
from turnwright_web.league.models import Player, SignUp
from turnwright_web.league.services import access


class VisitorView(TemplateView):
    """A page for anyone. It is rate limited, never cached, and loads nothing from elsewhere."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            limits.spend_request(self._caller())
            with timezone.override(self.site.timezone):
                response = self.respond(request, *args, **kwargs)
                if isinstance(response, TemplateResponse):
                    response.render()
        except limits.TooFast as refusal:
            response = too_fast_page(request, refusal)
        response["Content-Security-Policy"] = CONTENT_POLICY
        add_never_cache_headers(response)
        return response

    def respond(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return super().dispatch(request, *args, **kwargs)

    def _caller(self) -> str:
        """Each phone that is known has an allowance of its own, since a whole club may share one address."""
        if self.member:
            return f"browser of {self.member.pk}"
        return f"sign-up {self.requests_to_join[0].pk}" if self.requests_to_join else limits.visitor(self.request)

    @cached_property
    def site(self) -> Site:
        return Site.current()

    @cached_property
    def member(self) -> Player | None:
        return browsers.member_of(self.request)

    @cached_property
    def requests_to_join(self) -> list[SignUp]:
        """Those of this browser that haven't been approved."""
        secret = browsers.secret_of(self.request)
        return list(SignUp.objects.filter(digest=access.digest_of(secret)).select_related("season")) if secret else []

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(site=self.site, me=self.member, **context)

    def done(self, message: str, url: str = "members:home") -> HttpResponse:
        messages.success(self.request, message)
        return redirect(url)


class MemberView(VisitorView):
    """A page for a member who is signed in. Others are sent to My page, which says how to."""

    def respond(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if self.member is None:
            return redirect("members:home")
        try:
            return super().respond(request, *args, **kwargs)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect("members:home")

    @property
    def player(self) -> Player:
        assert self.member
        return self.member

    @cached_property
    def object(self) -> Any:
        """The member's own row whose `pk` is in the address."""
        return get_object_or_404(self.get_queryset(), pk=parse_int(self.kwargs["pk"]))

    def get_queryset(self) -> QuerySet[Any]:
        raise NotImplementedError


class MemberButtonView(MemberView, ButtonMixin):
    pass


class MemberFormView(MemberView, ServiceFormMixin):
    template_name = "members/form.html"
    title = ""
