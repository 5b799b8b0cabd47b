"""The admin site: its frame, its menu, and how a refusal or a question from a service becomes a page."""

from collections.abc import Iterator
from functools import wraps
from typing import Any, NamedTuple

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import capfirst

from turnwright.host import Forbidden, Refusal
from turnwright_web.competition import registry

from .models import Site
from .questions import Question, typed_fields


class MenuItem(NamedTuple):
    position: int
    label: str
    url_name: str
    permission: str = ""


class Notice(NamedTuple):
    """Something on the home page that needs attention."""

    text: str
    url: str
    action: str = "Open"


def admin_url(name: str, *args: object) -> str:
    return reverse(f"admin:{name}", args=args)


class TurnwrightSite(admin.AdminSite):
    enable_nav_sidebar = False

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        self.disable_action("delete_selected")  # It would go round the services.

    def has_permission(self, request: HttpRequest) -> bool:
        """Players sign in too. Each page checks its own permission."""
        return request.user.is_active

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            try:
                with timezone.override(Site.current().timezone):
                    response = view(request, *args, **kwargs)
                    return response.render() if hasattr(response, "render") else response
            except (PermissionDenied, Forbidden) as denial:
                reason = str(denial) or "Your role doesn't let you open this page. Ask an organiser."
                return self.refusal_page(request, reason, 403)
            except Question as question:
                asking = {"question": question, "typed": typed_fields(request), "back": _came_from(request) or "../"}
                context = {**self.each_context(request), "title": "Are you sure?", **asking}
                return render(request, "common/confirm.html", context)
            except Refusal as refusal:
                if request.method == "POST" and (came_from := _came_from(request)):
                    messages.error(request, str(refusal))
                    return redirect(came_from)
                return self.refusal_page(request, str(refusal), 400)

        return super().admin_view(guarded, cacheable)

    def get_urls(self) -> list[Any]:
        own = [pattern for get_urls in self._collect("get_site_urls") for pattern in get_urls()]
        return [*own, *super().get_urls()]

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        site, items = Site.current(), sorted(item for items in self._collect("menu_items") for item in items)
        allowed = [item for item in items if not item.permission or request.user.has_perm(item.permission)]
        links = [(item.label, admin_url(item.url_name)) for item in allowed] + self._plugin_links(request)
        return {
            **super().each_context(request),
            "site_title": site.name,
            "site_header": site.name,
            "site_url": "/" if site.public_pages else None,
            "menu": [{"label": label, "url": url, "is_current": request.path.startswith(url)} for label, url in links],
        }

    def notices(self, request: HttpRequest) -> list[Notice]:
        return [notice for get_notices in self._collect("get_notices") for notice in get_notices(request)]

    def refusal_page(self, request: HttpRequest, reason: str, status: int, title: str = "") -> HttpResponse:
        context = {**self.each_context(request), "title": title or "That can't be done", "reason": reason}
        return render(request, "common/refusal.html", context, status=status)

    def _plugin_links(self, request: HttpRequest) -> list[tuple[str, str]]:
        """The lists that the apps of plugins have registered, for those who may see them."""
        links, added = [], registry.django_apps()
        for page in self._registry.values():
            # An entry names the app's package, or its AppConfig inside that.
            is_added = any(f"{app}.".startswith(f"{page.opts.app_config.name}.") for app in added)
            if is_added and page.has_view_permission(request):
                address = admin_url(f"{page.opts.app_label}_{page.opts.model_name}_changelist")
                links.append((capfirst(str(page.opts.verbose_name_plural)), address))
        return links

    def _collect(self, attribute: str) -> Iterator[Any]:
        return (getattr(one, attribute) for one in self._registry.values() if hasattr(one, attribute))


def _came_from(request: HttpRequest) -> str:
    address = request.headers.get("Referer", "")
    return address if url_has_allowed_host_and_scheme(address, request.get_host()) else ""
