"""The base class of our ModelAdmins."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import DateField, Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.http import urlencode
from django.views import View

from turnwright.host import Forbidden, Refusal

from .forms import DATE_INPUT, add_refusal
from .locking import atomic_change
from .questions import Question
from .site import MenuItem, Notice, admin_url

_Row = TypeVar("_Row", bound=Model)


class ServiceAdmin(admin.ModelAdmin[_Row]):
    """A ModelAdmin whose `save_model`, `delete_model` and actions call services, which check and log each change.

    `change/` is a page to read, if `get_urls` gives one. Django's form is then at the address of `edit_view`.
    """

    menu_items: Sequence[MenuItem] = ()
    list_title = ""
    is_open_to_players = False
    """Whether any login can read the list, without the `view` permission."""
    empty_value_display = ""
    formfield_overrides = {DateField: {"widget": DATE_INPUT}}
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    change_list_template = "common/list.html"
    change_form_template = "common/change_form.html"
    delete_confirmation_template = "common/delete_confirmation.html"

    def route(self, address: str, view: Any, name: str) -> URLPattern:
        """The address of a view class or of one of this admin's methods, for people who are signed in."""
        is_class = isinstance(view, type) and issubclass(view, View)
        guarded: Callable[..., HttpResponse] = self.admin_site.admin_view(view.as_view() if is_class else view)
        return path(address, guarded, name=name)

    def get_urls(self) -> list[URLPattern]:
        """A model has only the addresses that its admin names, since Django's own would go round the services."""
        return []

    def get_list_urls(self) -> list[URLPattern]:
        """Of Django's own addresses, only the list and a row's history."""
        return [pattern for pattern in super().get_urls() if str(pattern.name).endswith(("_changelist", "_history"))]

    def get_site_urls(self) -> list[URLPattern]:
        """Addresses that start at the admin's root, and not under this model's."""
        return []

    def get_notices(self, request: HttpRequest) -> Iterable[Notice]:
        """What the home page should bring to this visitor's attention."""
        return ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[_Row]:
        rows: QuerySet[_Row] = self.model.objects.all()  # type: ignore[attr-defined]
        return rows

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> _Row:
        if found := super().get_object(request, object_id, from_field):
            return found
        raise Http404

    def has_view_permission(self, request: HttpRequest, obj: _Row | None = None) -> bool:
        # Of one row, Django would show its whole form read-only, e-mail address and all.
        return (self.is_open_to_players and obj is None) or super().has_view_permission(request, obj)

    def has_export_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("importers.view_import")

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        title = self.list_title or str(self.opts.verbose_name_plural).capitalize()
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def edit_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        return self.changeform_view(request, str(pk))

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """If a service refuses or asks, its change is rolled back, and the form is built again to show that."""
        if request.method == "POST":
            try:
                with atomic_change():
                    return super().changeform_view(request, object_id, form_url, extra_context)
            except Forbidden:
                raise
            except (Refusal, Question) as objection:
                request.objection = objection  # type: ignore[attr-defined]
        return super().changeform_view(request, object_id, form_url, extra_context)

    def get_form(self, request: HttpRequest, obj: _Row | None = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        return type(form.__name__, (_NeverValid, form), {}) if hasattr(request, "objection") else form

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        form, objection = context["adminform"].form, getattr(request, "objection", None)
        if isinstance(objection, Refusal):
            add_refusal(form, objection)
        context |= {"form": form, "subtitle": None, "question": objection if isinstance(objection, Question) else None}
        # A form that failed has left what was typed on its instance, so the stored row is read again.
        context |= self.get_form_context(request, kwargs["obj"] and self.get_object(request, str(kwargs["obj"].pk)))
        return super().render_change_form(request, context, *args, **kwargs)

    def get_form_context(self, request: HttpRequest, obj: _Row | None) -> dict[str, Any]:
        """More for the form's template, such as its `title`."""
        return {"title": f"Edit {obj}", "back": self.get_success_url(obj)}

    def get_success_url(self, obj: _Row | None) -> str:
        """Where saving leads: to the row's page, or without a row to the list."""
        name = f"{self.opts.app_label}_{self.opts.model_name}"
        return admin_url(f"{name}_change", obj.pk) if obj else admin_url(f"{name}_changelist")

    def response_change(self, request: HttpRequest, obj: _Row) -> HttpResponse:
        return redirect(self.get_success_url(obj))

    def response_add(self, request: HttpRequest, obj: _Row, post_url_continue: str | None = None) -> HttpResponse:
        return self.response_change(request, obj)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        if not self.has_delete_permission(request):  # Django would first say whether the row exists.
            raise PermissionDenied
        return super().delete_view(request, object_id, extra_context)

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: int) -> HttpResponse:
        self.message_user(request, f"Deleted {obj_display}.")
        return redirect(self.get_success_url(None))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """The service says what stands in the way."""
        return [], {}, set(), []

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        """The league's log is the history. Django's own would keep names that must be removable."""
        if not request.user.has_perm("league.view_action"):
            raise PermissionDenied
        query = urlencode(self.get_history_query(self.get_object(request, object_id)))
        return redirect(f"{admin_url('league_action_changelist')}?{query}")

    def get_history_query(self, obj: _Row) -> dict[str, Any]:
        return {"q": str(obj)}

    def _leave_to_services(self, *args: Any, **kwargs: Any) -> Any:
        """They save related rows and write the log."""

    save_related = log_addition = log_change = log_deletions = _leave_to_services


class _NeverValid:
    def is_valid(self) -> bool:
        super().is_valid()  # type: ignore[misc]
        return False
