"""The admin's pages for a card set, its entries and its playtests."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.safestring import mark_safe
from django.utils.text import slugify

from turnwright import lab, shell
from turnwright.host import Game, Json, Referee, Refusal, cardfiles, digest, plugins, rules_for
from turnwright_web.common.board import board_picture
from turnwright_web.common.parsing import parse_int
from turnwright_web.common.site import admin_url
from turnwright_web.common.views import AdminView, ButtonView, ServiceFormView, download

from . import differences, schema
from .forms.entries import EntryForm, suggested_ids
from .forms.sets import PlaytestForm
from .models import CardSet, Playtest
from .services import playtests, sets

VIEW, CHANGE = "cards.view_cardset", "cards.change_cardset"
LONGEST_CELL = 140
OPENING_MOVES = 20


class CardsView(AdminView):
    """A page about the set in the address or, if the address names a game, about its stock cards."""

    permission_required = VIEW
    queryset: Any = CardSet.objects.all()
    context_object_name = "card_set"

    def get_permission_required(self) -> list[str]:
        return [CHANGE if self.request.method == "POST" else self.permission_required]

    @property
    def game(self) -> Game:
        return plugins.find_game(self.object.game if self.object else self.kwargs["game"])

    @property
    def cards(self) -> Json:
        return self.object.data if self.object else cardfiles.stock_data(self.game)

    def is_editable(self) -> bool:
        return bool(self.object) and not self.object.is_published and self.user.has_perm(CHANGE)

    def get_success_url(self) -> str:
        if self.object:
            return admin_url("cards_cardset_change", self.object.pk)
        return admin_url("cards_stock", self.game.id)


class StockView(CardsView):
    template_name = "cards/stock.html"

    def get_context_data(self, **context: Any) -> Json:
        tables = _tables(self.cards, [], schema.sections(self.game))
        return super().get_context_data(title=f"{self.game.title}: stock cards", tables=tables)


class CardSetView(CardsView):
    template_name, title = "cards/set.html", "{object}"

    def get_context_data(self, **context: Any) -> Json:
        changes, sections = [], {}
        try:
            sections = schema.sections(self.game)
            context["baseline"], before = sets.baseline(self.object)
            changes = differences.between(before, self.cards)
            sets.checked(self.game.id, self.cards, self.object.name)
        except Refusal as refusal:
            context["problem"] = str(refusal)
        return super().get_context_data(
            editable=bool(sections) and self.is_editable(),
            quoted_name=shell.quote(self.object.name),
            changes=changes,
            tables=_tables(self.cards, changes, sections),
            playtests=self.object.playtests.defer("plan", "findings")[:10],
            **context,
        )


def _tables(cards: Json, changes: list[differences.Change], sections: dict[str, schema.Schema]) -> Iterator[Json]:
    """Each section with a row for each entry. It needs no plugin, so a set stays readable when its game has gone."""
    marks = {(change.section, change.entry): change.kind for change in changes}
    for section, entries in cards.items():
        keys = dict.fromkeys(key for entry in entries.values() for key in entry)
        columns = sorted(keys, key=lambda key: key == "origin")
        rows = [
            (name, marks.get((section, name)), [_cell(entry.get(column)) for column in columns])
            for name, entry in entries.items()
        ]
        yield {
            "name": section,
            "title": differences.label_of(section),
            "schema": sections.get(section),
            "columns": map(differences.label_of, columns),
            "rows": rows,
        }


def _cell(value: Any) -> str:
    if isinstance(value, list):
        value = [_without_names(row) if isinstance(row, dict) and len(row) <= 2 else row for row in value]
    text = "" if value in ("", None, []) else differences.in_words(value)
    return text if len(text) <= LONGEST_CELL else text[:LONGEST_CELL].rpartition(" ")[0] + " …"


def _without_names(row: Json) -> str:
    """A die's face, say, reads well enough without the names of its fields."""
    return " ".join(differences.in_words(part) for part in row.values() if part != [])


class RestoreEntryView(CardsView, ButtonView):
    permission_required = CHANGE

    def perform(self) -> HttpResponse:
        section, _, name = self.request.POST.get("restore", "").partition(".")
        entry = sets.baseline(self.object)[1].get(section, {}).get(name)
        sets.put_entry(self.object, section, name, entry, by=self.user, was=self.request.GET.get("version", ""))
        return redirect(self.get_success_url())


class PublishView(CardsView):
    permission_required = CHANGE
    template_name, title = "cards/publish.html", "Publish {object}"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if self.object.is_published:
            return redirect(self.get_success_url())
        baseline, before = sets.baseline(self.object)
        return super().get(request, baseline=baseline, changes=differences.between(before, self.cards))

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.object.is_published:
            sets.publish(self.object, by=self.user, seen=request.POST.get("seen", ""))
        return self.done(f"{self.object} is published. A season or a match can now choose it.")


class ExportView(CardsView):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        name = f"{slugify(self.object.name) or 'cards'}.toml"
        return download(sets.file_text(self.object), name, "application/toml; charset=utf-8")


class EntryView(CardsView, ServiceFormView):
    """Shows or edits an entry. Without a name it adds one, which `?copy=ID` starts from another."""

    template_name = "cards/entry.html"

    def get_form(self, form_class: Any = None) -> EntryForm:
        section, name, posted = self.kwargs["section"], self.kwargs.get("name", ""), self.request.POST or None
        entries, known = self.cards.get(section, {}), schema.sections(self.game).get(section)
        if known is None or (name and name not in entries and not posted):
            raise Http404
        initial = {"version": digest(entries.get(name)), "entry": entries.get(name or self.request.GET.get("copy"))}
        form = EntryForm(known.value, name, data=posted, initial=initial)
        if posted and "rows" in posted:  # Unbound, so that it shows the new rows and saves nothing.
            return EntryForm(known.value, name, initial={**posted.dict(), "entry": form.group.value()})
        return form

    def form_valid(self, form: EntryForm) -> HttpResponse:
        section, entry, version = self.kwargs["section"], form.cleaned_data["entry"], form.cleaned_data["version"]
        try:
            sets.put_entry(self.object, section, form.name, entry, by=self.user, was=version)
        except sets.InvalidContent as refusal:
            for line in str(refusal).splitlines():
                form.add_problem(section, line.removeprefix(f"{self.object}: "))
            return self.form_invalid(form)
        return self.done(f"{'Removed' if form.is_removal else 'Saved'} {form.name}.")

    def get_context_data(self, **context: Any) -> Json:
        title = f"{differences.label_of(self.kwargs['section'])}: {self.kwargs.get('name', 'a new entry')}"
        return super().get_context_data(title=title, suggested_ids=suggested_ids(self.cards), **self.kwargs | context)

    def opening(self) -> Json | None:
        """The start of a match that plays the saved entry, if an option can choose it. Seat 1 has a seat's entry."""
        game, section, cards = self.game, self.kwargs["section"], self.cards
        name, entries = self.kwargs.get("name") or self.request.GET.get("copy", ""), cards.get(section, {})
        ids = [name, *(other for other in entries if other != name)]
        # A game whose sets all have the same boards gives their ids as plain choices.
        options = [one for one in game.options if one.section == section or set(one.choices) == set(ids)]
        for option, seats in product(options if name in entries else (), range(game.min_players, game.max_players + 1)):
            with suppress(Refusal):
                chosen = {option.name: ",".join(ids[:seats]) if option.per_seat else name}
                rules = rules_for(game.id, seats, chosen, content=cards)
                board = _first_board(Referee.start(rules, ["bot:random"] * seats, seed=1))
                return {"picture": board_picture(board), "panels": board["panels"] if option.per_seat else []}
        return None


def _first_board(referee: Referee) -> Json:
    """A game may draw nothing until the players have made their opening choices, so bots make those."""
    names = [f"Seat {seat + 1}" for seat in range(referee.rules.seats)]
    while not referee.show(None, names)["board"]["marks"] and referee.bot_to_act and referee.version < OPENING_MOVES:
        referee.play_bots(most=1)
    board: Json = referee.show(None, names)["board"]
    return board


class CompareView(AdminView):
    """What changes between two published sets, for players too. A missing one is the stock cards."""

    template_name = "cards/compare.html"

    def get_context_data(self, **context: Any) -> Json:
        published, chosen = CardSet.objects.exclude(published_at=None), map(self.request.GET.get, ("old", "new"))
        old, new = (get_object_or_404(published, pk=parse_int(pk)) if pk else None for pk in chosen)
        either = old or new
        game = either.game if either else self.request.GET.get("game", "")
        if old and new and old.game != new.game:
            raise Refusal(f"{old} and {new} are card sets of different games.")
        before, after = (side.data if side else cardfiles.stock_data(plugins.find_game(game)) for side in (old, new))
        title = f"From {old or 'the stock cards'} to {new or 'the stock cards'}"
        return super().get_context_data(title=title, changes=differences.between(before, after))


class StartPlaytestView(CardsView, ServiceFormView):
    permission_required = CHANGE
    title, submit_label = "Playtest {object}", "Start the playtest"
    intro = (
        "Bots play both sets on the same seeds, and the report says whether the difference is more than noise. "
        "It runs in the background, so you can leave the page. Bots don't play as people do: take it as a first sign."
    )

    def get_form(self, form_class: Any = None) -> PlaytestForm:
        return PlaytestForm(self.object, **self.get_form_kwargs())

    def form_valid(self, form: PlaytestForm) -> HttpResponse:
        return redirect("admin:cards_playtest", form.start(self.user).pk)


class PlaytestView(CardsView):
    template_name, title = "cards/playtest.html", "{object}"
    queryset, context_object_name = Playtest.objects.all(), "playtest"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        findings = json.loads(self.object.findings or "null")
        if findings and "download" in request.GET:
            return download(lab.report_page(findings), f"playtest-{self.object.pk}.html", "text/html; charset=utf-8")
        report = findings and mark_safe(lab.report_fragment(findings))  # The lab escapes all text.
        return super().get(request, report=report)

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        playtests.stop(self.object, by=self.user)
        return redirect("admin:cards_playtest", pk)
