"""The admin's pages for importing, with a preview first, and for undoing and exporting."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from turnwright.host import Refusal, plural
from turnwright_web.league.admin.pages import done, form_page, found, page, paged, posted, who
from turnwright_web.league.admin.site import add_page
from turnwright_web.league.admin_site import url_of
from turnwright_web.league.models import Player
from turnwright_web.league.services import games

from .forms import MATCH_PREFIX, CorrectionsForm, ExportForm, RosterForm, UploadForm, without_blanks
from .models import Import, Upload
from .reading.plays import ROLES, Reading, Unclear
from .services import exporting, planning, saving, uploads
from .services.planning import Plan

# Django takes a thousand fields in one form.
_MOST_COLUMNS, _MOST_NAMES = 500, 400
_MOST_SKIPPED = 200


def upload(request: HttpRequest) -> HttpResponse:
    def store(data: dict[str, Any]) -> HttpResponse:
        return _to_preview(request, data["file"].name, data["file"].read(), data, game=data["game"])

    form = UploadForm(posted(request), request.FILES or None, initial={"season": request.GET.get("season")})
    past = paged(request, Import.objects.filter(batch__shown=True).select_related("batch"), 30)
    running = Upload.objects.exclude(task="").defer("data")
    context = {"past": past, "running": running, "games": games.choices().values()}
    return form_page(request, "Import", form, store, "importers/upload.html", **context)


def roster(request: HttpRequest) -> HttpResponse:
    def store(data: dict[str, Any]) -> HttpResponse:
        file = data["file"]
        name, contents = (file.name, file.read()) if file else ("a pasted roster", data["pasted"].encode())
        return _to_preview(request, name, contents, data, roster=True)

    form = RosterForm(posted(request), request.FILES or None, initial={"season": request.GET.get("season")})
    return form_page(request, "Import a roster", form, store, "importers/roster.html")


def _to_preview(request: HttpRequest, name: str, contents: bytes, data: dict[str, Any], **given: Any) -> HttpResponse:
    corrections = without_blanks({"season": data["season"] and data["season"].pk, **given})
    return redirect(url_of("importers_preview", uploads.store(name, contents, who(request), **corrections).pk))


def preview(request: HttpRequest, pk: int) -> HttpResponse:
    stored = found(Upload.objects.all(), pk)
    if stored.task or stored.outcome:
        return redirect(url_of("importers_progress", pk))
    form = CorrectionsForm(posted(request), initial=stored.corrections)
    if "cancel" in request.POST:
        stored.delete()
        return done(request, "Nothing was imported.", "importers_upload")
    if form.is_valid():
        corrections = form.corrections(stored.corrections)
        if "import" in request.POST and corrections == stored.corrections:
            uploads.confirm(stored)
            return redirect(url_of("importers_progress", pk))
        if "import" in request.POST:
            messages.warning(request, "Nothing is imported yet. Check how the file reads with your changes.")
        Upload.objects.filter(pk=pk).update(corrections=corrections, failure="")
        return redirect(url_of("importers_preview", pk))

    context: dict[str, Any] = {"failure": stored.failure}
    reading = Reading()
    try:
        plan = planning.plan(bytes(stored.data), uploads.request_of(stored))
    except Unclear as unclear:
        reading = unclear.reading
        label = "Columns" if unclear.choice == "columns" else form[unclear.choice].label
        context |= {"question": f"{unclear.cause} Settle it under “{label}”."}
    except Refusal as refusal:
        context["failure"] = str(refusal)
    else:
        reading = plan.reading
        if "skipped" in request.GET:
            return _skipped_list(plan)
        context |= _what_would_happen(plan)
    form.offer_sheets(reading.sheets or ["", *filter(None, [stored.corrections.get("sheet")])])
    similar, others = _names(context.get("plan"), stored.corrections.get("matches", {}))
    return page(
        request,
        "importers/preview.html",
        f"Import {stored.name}",
        form=form,
        reading=reading,
        roster=stored.corrections.get("roster"),
        corrected=set(stored.corrections) - {"season", "game", "matches", "columns"},
        columns=reading.columns[:_MOST_COLUMNS],
        roles=ROLES,
        similar=similar,
        other_names=others,
        games=games.choices().values(),
        **context,
    )


def _what_would_happen(plan: Plan) -> dict[str, Any]:
    titles = games.choices()
    count = plan.as_json()["imported"]
    return {
        "plan": plan,
        "amount": plural(count, "player" if plan.is_roster else "result"),
        "worth_saving": bool(plan.plays or plan.people or plan.new_seasons),
        "samples": [(play, titles.get(play.game, play.game)) for play in plan.plays[:20]],
        "people": list(plan.people.values())[:_MOST_NAMES] if plan.is_roster else [],
        "skipped": plan.reading.skipped[:_MOST_SKIPPED],
        "known_names": [*Player.objects.values_list("name", flat=True)[:2000], *plan.new_players[:_MOST_NAMES]],
    }


def _names(plan: Plan | None, matches: dict[str, str]) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """The names to offer a match for: those that look like someone else, and the rest."""
    similar = plan.similar if plan else {}
    listed = dict.fromkeys([*matches, *similar, *(plan.new_players if plan else ())])
    rows = [
        {"name": name, "field": MATCH_PREFIX + name, "meant": matches.get(name, ""), "like": similar.get(name)}
        for name in list(listed)[:_MOST_NAMES]
    ]
    flagged = [row for row in rows if row["meant"] or row["like"]]
    return flagged, [row for row in rows if not (row["meant"] or row["like"])]


def _skipped_list(plan: Plan) -> HttpResponse:
    lines = "".join(f"{skipped.where}: {skipped.why}\n" for skipped in plan.reading.skipped)
    return HttpResponse(lines, content_type="text/plain; charset=utf-8")


def progress(request: HttpRequest, pk: int) -> HttpResponse:
    stored = found(Upload.objects.defer("data"), pk)
    if stored.task:
        uploads.notice_if_stopped(stored)
        stored.refresh_from_db(fields=["task", "outcome"])
    if stored.outcome:
        season = stored.corrections.get("season")
        return done(request, stored.outcome, *(("league_season_change", season) if season else ("importers_upload",)))
    if not stored.task:
        return redirect(url_of("importers_preview", pk))
    return page(request, "importers/progress.html", f"Importing {stored.name}", upload=stored)


def undo(request: HttpRequest, pk: int) -> HttpResponse:
    record = found(Import.objects.filter(batch__shown=True).select_related("batch"), pk)
    if request.method == "POST":
        saving.undo(record, by=who(request))
        return done(request, f"Undid the import of {record.batch}.", "importers_upload")
    return page(request, "importers/undo.html", "Undo an import", record=record)


def export(request: HttpRequest) -> HttpResponse:
    form = ExportForm(request.GET if "file" in request.GET else None, initial={"season": request.GET.get("season")})
    if not form.is_valid():
        return page(request, "importers/export.html", "Export", form=form)
    season, file = form.cleaned_data["season"], form.cleaned_data["file"]
    what, kind = file.split(".")
    contents = exporting.export(kind, season, only_standings=what == "standings")
    name = "-".join(filter(None, [season and slugify(season.name, True), f"{timezone.localdate()}", file]))
    disposition = content_disposition_header(True, name) or "attachment"
    return HttpResponse(contents, exporting.FORMATS[kind], headers={"Content-Disposition": disposition})


add_page("import/", upload, "importers_upload")
add_page("import/roster/", roster, "importers_roster")
add_page("import/<int:pk>/", preview, "importers_preview")
add_page("import/<int:pk>/progress/", progress, "importers_progress")
add_page("import/done/<int:pk>/undo/", undo, "importers_undo")
add_page("export/", export, "importers_export")
