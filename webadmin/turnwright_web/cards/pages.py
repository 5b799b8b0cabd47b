"""The admin's pages for a card set, its entries and its playtests."""

import json
import shlex
from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.safestring import mark_safe
from django.utils.text import slugify

from turnwright import lab
from turnwright.host import Json, Refusal, cardfiles, digest, plugins
from turnwright_web.league.admin.pages import found, page

from . import differences, editor, forms, playtests, sets, shapes
from .models import CardSet, Playtest

LONGEST_CELL = 140


def _card_set(pk: object) -> CardSet:
    return found(CardSet.objects.all(), pk)


def _back_to(card_set: CardSet) -> HttpResponse:
    return redirect("admin:cards_cardset_change", card_set.pk)


def _download(text: str, name: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, name)
    return HttpResponse(text, f"{content_type}; charset=utf-8", headers={"Content-Disposition": disposition})


def _tables(data: Json, changes: list[differences.Change], known: dict[str, shapes.Section]) -> Iterator[Json]:
    """Each section with a row for each entry. It needs no plugin, so a set stays readable when its game has gone."""
    marks = {(change.section, change.entry): change.kind for change in changes}
    for section, entries in data.items():
        columns = [key for key in dict.fromkeys(key for entry in entries.values() for key in entry) if key != "origin"]
        rows = [
            {
                "id": name,
                "mark": marks.get((section, name), ""),
                "origin": entry.get("origin", ""),
                "cells": [_cell(entry.get(column)) for column in columns],
            }
            for name, entry in entries.items()
        ]
        yield {
            "name": section,
            "title": differences.label_of(section),
            "help": known[section].help if section in known else "",
            "columns": map(differences.label_of, columns),
            "rows": rows,
        }


def _cell(value: Any) -> str:
    if isinstance(value, list):
        value = [
            " ".join(differences.in_words(part) for part in row.values() if part != []) if _is_small(row) else row
            for row in value
        ]
    text = "" if value in ("", None, []) else differences.in_words(value)
    return text if len(text) <= LONGEST_CELL else text[:LONGEST_CELL].rpartition(" ")[0] + " …"


def _is_small(row: Any) -> bool:
    """A die's face, say, which reads well enough without the names of its fields."""
    return isinstance(row, dict) and len(row) <= 2


def new_set(request: HttpRequest) -> HttpResponse:
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = forms.NewSet(*posted, initial={"start": request.GET.get("start")})
    if form.is_valid():
        try:
            return _back_to(form.save(request.user))
        except Refusal as refusal:
            form.add_error(None, str(refusal).splitlines())
    return page(request, "cards/new.html", "New card set", form=form)


def stock(request: HttpRequest, game: str) -> HttpResponse:
    plugin = plugins.find_game(game)
    tables = _tables(cardfiles.stock_data(plugin), [], shapes.sections(plugin.id))
    return page(request, "cards/stock.html", f"{plugin.title}: stock cards", game=plugin, tables=tables)


def card_set(request: HttpRequest, pk: str) -> HttpResponse:
    card_set = _card_set(pk)
    data, changes, known, baseline, problem = card_set.data, [], {}, "", ""
    try:
        known = shapes.sections(card_set.game)
        baseline, before = sets.baseline(card_set)
        changes = differences.between(before, data)
        sets.checked(card_set.game, data, card_set.name)
    except Refusal as refusal:
        problem = str(refusal)
    return page(
        request,
        "cards/set.html",
        card_set.name,
        card_set=card_set,
        editable=bool(known) and not card_set.is_published,
        problem=problem,
        quoted_name=shlex.quote(card_set.name),
        baseline=baseline,
        changes=changes,
        tables=_tables(data, changes, known),
        playtests=card_set.playtests.defer("plan", "findings")[:10],
    )


def act(request: HttpRequest, pk: str) -> HttpResponse:
    """The buttons of a set's page that need no form of their own."""
    card_set, posted, by = _card_set(pk), request.POST, request.user
    try:
        if "rename" in posted:
            sets.rename(card_set, posted.get("name", ""), by=by)
        elif "restore" in posted:
            section, _, name = posted["restore"].partition(".")
            old, was = sets.baseline(card_set)[1].get(section, {}).get(name), card_set.data.get(section, {}).get(name)
            sets.put_entry(card_set, section, name, old, by=by, was=digest(was))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return _back_to(card_set)


def publish(request: HttpRequest, pk: str) -> HttpResponse:
    card_set = _card_set(pk)
    if request.method == "POST" and not card_set.is_published:
        try:
            card_set = sets.publish(card_set, by=request.user, seen=request.POST.get("seen", ""))
            messages.success(request, f"{card_set} is published. A season or a match can now choose it.")
        except Refusal as refusal:
            messages.error(request, str(refusal))
    if card_set.is_published:
        return _back_to(card_set)
    baseline, before = sets.baseline(card_set)
    changes = differences.between(before, card_set.data)
    return page(
        request, "cards/publish.html", f"Publish {card_set}", card_set=card_set, baseline=baseline, changes=changes
    )


def delete(request: HttpRequest, pk: str) -> HttpResponse:
    card_set = _card_set(pk)
    if request.method != "POST":
        return page(request, "cards/delete.html", f"Delete {card_set}", card_set=card_set)
    try:
        sets.delete(card_set, by=request.user)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return _back_to(card_set)
    messages.success(request, f"{card_set} is deleted.")
    return redirect("admin:cards_cardset_changelist")


def export(request: HttpRequest, pk: str) -> HttpResponse:
    card_set = _card_set(pk)
    return _download(sets.file_text(card_set), f"{slugify(card_set.name) or 'cards'}.toml", "application/toml")


def entry(request: HttpRequest, pk: str, section: str, name: str = "") -> HttpResponse:
    """Edits an entry. Without a name it adds one, which `?copy=ID` starts from another."""
    card_set = _card_set(pk)
    data, known = card_set.data, shapes.sections(card_set.game).get(section)
    entries = data.get(section, {})
    posted = request.POST if request.method == "POST" else None
    if known is None or (name and name not in entries and posted is None):
        raise Http404
    value = entries.get(name or request.GET.get("copy")) or known.entry.blank()
    was, typed_id, problems = digest(entries.get(name)), name, []
    if posted is not None:
        value, was = editor.Reader(posted).read(known.entry), posted.get("was", "")
        typed_id = name or "-".join(posted.get("id", "").lower().split())
        if "rows" not in posted:
            try:
                changed = None if name and "remove" in posted else editor.finished(value)
                sets.put_entry(card_set, section, typed_id, changed, by=request.user, was=was)
            except Refusal as refusal:
                problems = [line.removeprefix(f"{card_set.name}: ") for line in str(refusal).splitlines()]
                was = digest(entries.get(name)) if isinstance(refusal, sets.EditConflict) else was
            else:
                messages.success(request, f"{'Removed' if changed is None else 'Saved'} {typed_id}.")
                return _back_to(card_set)
    root = editor.Builder(data).entry(known.entry, value)
    return page(
        request,
        "cards/entry.html",
        f"{known.title}: {name or 'a new entry'}",
        card_set=card_set,
        section=known,
        name=name,
        typed_id=typed_id,
        was=was,
        root=root,
        refused=bool(problems),
        problems=editor.place_errors(root, problems, f"{section}.{typed_id}"),
        ids=[(key, list(entries)) for key, entries in data.items()],
    )


def compare(request: HttpRequest) -> HttpResponse:
    """What changes between two published sets, for players too. A missing one is the stock cards."""
    chosen = [request.GET.get(side) for side in ("old", "new")]
    published = CardSet.objects.exclude(published_at=None)
    old, new = (found(published, pk) if pk else None for pk in chosen)
    either = old or new
    game = either.game if either else request.GET.get("game", "")
    if old and new and old.game != new.game:
        raise Refusal(f"{old} and {new} are card sets of different games.")
    before, after = (side.data if side else cardfiles.stock_data(plugins.find_game(game)) for side in (old, new))
    title = f"From {old or 'the stock cards'} to {new or 'the stock cards'}"
    return page(request, "cards/compare.html", title, changes=differences.between(before, after))


def new_playtest(request: HttpRequest, pk: str) -> HttpResponse:
    card_set = _card_set(pk)
    form = forms.NewPlaytest(card_set, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect("admin:cards_playtest", form.save().pk)
        except Refusal as refusal:
            form.add_error(None, str(refusal).splitlines())
    return page(request, "cards/new_playtest.html", f"Playtest {card_set}", card_set=card_set, form=form)


def playtest(request: HttpRequest, pk: str) -> HttpResponse:
    playtest = found(Playtest.objects.all(), pk)
    if request.method == "POST":
        playtests.stop(playtest)
        return redirect("admin:cards_playtest", playtest.pk)
    findings = json.loads(playtest.findings) if playtest.findings else None
    if findings and "download" in request.GET:
        return _download(lab.report_page(findings), f"playtest-{playtest.pk}.html", "text/html")
    report = findings and mark_safe(lab.report_fragment(findings))  # The lab escapes all text.
    return page(request, "cards/playtest.html", str(playtest), playtest=playtest, report=report)
