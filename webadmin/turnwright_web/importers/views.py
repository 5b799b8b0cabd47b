"""The pages that upload, preview, undo and export. Imports and undos commit in chunks, outside the write lock."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy
from django.utils import timezone
from django.utils.text import slugify

from turnwright.host import Refusal, digest, plural
from turnwright_web.common.forms import EditConflict, add_refusal
from turnwright_web.common.site import admin_url
from turnwright_web.common.views import AdminView, ServiceFormView, download
from turnwright_web.league.models import Player, Result
from turnwright_web.league.services import games

from .forms import MOST_NAMES, ROWS_A_PAGE, CorrectionsForm, ExportForm, RosterForm, UploadForm
from .models import Upload
from .reading.plays import ROLES, Answer, Reading, Unclear
from .reading.text import CODE_PAGES
from .services import exporting, planning, saving, uploads
from .services.offers import Question

_MOST_SKIPPED = 200


def dated_download(contents: bytes, file: str, prefix: str = "") -> HttpResponse:
    name = "-".join(filter(None, [slugify(prefix, allow_unicode=True), str(timezone.localdate()), file]))
    return download(contents, name, exporting.FORMATS[file.rpartition(".")[2]])


class ImportView(AdminView):
    permission_required = "importers.add_import"
    queryset: Any = Upload.objects.defer("data")
    success_url: Any = reverse_lazy("admin:importers_upload")


class StoreView(ImportView, ServiceFormView):
    """Stores a file, and leads to its preview."""

    def get_initial(self) -> dict[str, Any]:
        return {"season": self.request.GET.get("season")}

    def form_valid(self, form: Any) -> HttpResponse:
        return redirect("admin:importers_preview", form.save(self.user).pk)


class RosterView(StoreView):
    title = "Import a roster"
    form_class = RosterForm
    submit_label = "Preview"


class UploadView(StoreView):
    title = "Import"
    form_class = UploadForm
    template_name = "importers/upload.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        past, running = self.paginate(saving.undoable(), 30), self.queryset.exclude(task="")
        return super().get_context_data(past=past, running=running, games=games.choices(), **context)


class PreviewView(ImportView):
    title = "Import {object}"
    template_name = "importers/preview.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if self.has_permission() and (self.object.task or self.object.outcome):
            return redirect("admin:importers_progress", self.object.pk)
        return super().dispatch(request, *args, **kwargs)

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "skipped" in request.GET:
            lines = (f"{row.where}: {row.why}\n" for row in uploads.plan(self.object).reading.skipped)
            return HttpResponse(lines, content_type="text/plain; charset=utf-8")
        return self.render_preview(CorrectionsForm(self.object))

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        if "cancel" in request.POST:
            self.object.delete()
            return self.done("Nothing was imported.")
        form = CorrectionsForm(self.object, request.POST)
        if not form.is_valid():
            return self.render_preview(form)
        answer = self.chosen_answer()
        corrections = form.with_answer(answer) if answer else form.corrections()
        try:
            is_as_previewed = uploads.correct(self.object, corrections, form.cleaned_data["version"])
        except EditConflict as conflict:
            add_refusal(form, conflict)
            return self.render_preview(form)
        if "import" in request.POST and is_as_previewed:
            uploads.confirm(self.object)
            return redirect("admin:importers_progress", pk)
        if "import" in request.POST:
            messages.warning(request, "Nothing is imported yet. Check how the file reads with your changes.")
        page = request.POST.get("page", "")
        return redirect(admin_url("importers_preview", pk) + (f"?page={page}#results" if page.isdecimal() else ""))

    def chosen_answer(self) -> Answer:
        """The offered reading whose button was pressed."""
        if code_page := self.request.POST.get("code_page"):
            return {"encoding": code_page} if code_page in CODE_PAGES else {}
        if chosen := self.request.POST.get("offer"):
            try:
                uploads.plan(self.object)
            except Question as question:
                return next((offer.answer for offer in question.offers if digest(offer.answer) == chosen), {})
        return {}

    def render_preview(self, form: CorrectionsForm) -> HttpResponse:
        context = self.get_context_data(form=form, failure=self.object.failure, roles=ROLES, games=games.choices())
        plan, reading = None, Reading()
        try:
            plan = uploads.plan(self.object)
        except Unclear as unclear:
            reading = unclear.reading
            label = "Columns" if unclear.choice == "columns" else form[unclear.choice].label
            offers = unclear.offers if isinstance(unclear, Question) else []
            context["offers"] = [(digest(offer.answer), offer) for offer in offers]
            context["ambiguity"] = f"{unclear} Settle it under “{label}”."
        except Refusal as refusal:
            context["failure"] = str(refusal)
        else:
            reading = plan.reading
            context |= _plan_context(plan, context["games"], self.request.GET.get("page"))
        form.offer_choices(reading, plan)
        return self.render_to_response({**context, "reading": reading})


def _plan_context(plan: planning.Plan, titles: dict[str, str], page_number: str | None) -> dict[str, Any]:
    order = list(planning.STATUSES)
    page = Paginator(sorted(plan.rows, key=lambda row: order.index(row.status)), ROWS_A_PAGE).get_page(page_number)
    changed = [row.stored for row in page if row.status == "changed"]
    stored = Result.objects.prefetch_related("participants").in_bulk(changed)
    return {
        "plan": plan,
        "page": page,
        "statuses": dict(Counter(row.status for row in plan.rows)),
        "rows": [
            (row, planning.STATUSES[row.status], titles.get(row.play.game, row.play.game), stored.get(row.stored))
            for row in page
        ],
        "people": list(plan.people.values())[:MOST_NAMES] if plan.is_roster else [],
        "skipped": plan.reading.skipped[:_MOST_SKIPPED],
        "names": [*Player.objects.values_list("name", flat=True)[:2000], *plan.new_players[:MOST_NAMES]],
    }


class ProgressView(ImportView):
    title = "Importing {object}"
    template_name = "importers/progress.html"
    context_object_name = "upload"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        upload = self.object
        uploads.fail_if_interrupted(upload)
        if upload.outcome:
            season = upload.corrections.get("season")
            return self.done(upload.outcome, admin_url("league_season_change", season) if season else "")
        return super().get(request) if upload.task else redirect("admin:importers_preview", upload.pk)


class UndoView(ImportView):
    permission_required = "importers.delete_import"
    queryset = saving.undoable()
    title = "Undo an import"
    template_name = "common/form.html"
    submit_label = "Undo the import"
    is_destructive = True

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        self.intro = (
            f"This takes out its {plural(self.object.results, 'result')}, with any corrections made to them since. "
            "The players and seasons that it brought go too, unless they have been used or edited since. "
            "Results that it corrected or moved go back as they were."
        )
        return super().get_context_data(subject=self.object.batch.name)

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        saving.undo(self.object, by=self.user)
        return self.done(f"Undid the import of {self.object.batch}.")


class ExportView(AdminView):
    permission_required = "importers.view_import"
    title = "Export"
    template_name = "importers/export.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = ExportForm(request.GET if "file" in request.GET else None, initial={"season": request.GET.get("season")})
        if not form.is_valid():
            return super().get(request, form=form, omissions=exporting.omissions("json"))
        season, file = form.cleaned_data["season"], form.cleaned_data["file"]
        what, kind = file.split(".")
        try:
            contents = exporting.export(kind, season, only_standings=what == "standings")
        except Refusal as refusal:
            add_refusal(form, refusal)
            return super().get(request, form=form)
        return dated_download(contents, file, season.name if season else "")
