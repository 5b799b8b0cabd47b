"""Playing a match in the browser, and starting one."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from turnwright.host import NewMatch, Refusal, StaleMove
from turnwright_web.common.forms import add_refusal
from turnwright_web.common.parsing import parse_int
from turnwright_web.common.tabletop import changed_spaces
from turnwright_web.matches.models import Match, Seat
from turnwright_web.matches.positions import position_context
from turnwright_web.matches.services import last_turn, loading, playing, reading, starting
from turnwright_web.matches.views import describe_state

from ..forms import NewMatchForm
from .base import MemberFormView, MemberView

VERSIONS_RECALLED = 150
STALE = "The match had already moved on, so that wasn’t played. This is how it stands now."


class PlayView(MemberView):
    """The page fetches its own address for each new position, and posts to it."""

    def get_template_names(self) -> list[str]:
        is_part = self.request.headers.get("X-Requested-With") == "fetch"
        return ["members/position.html" if is_part else "members/play.html"]

    @cached_property
    def match(self) -> Match:
        return loading.get(self.kwargs["pk"])

    @cached_property
    def seat(self) -> Seat:
        return loading.seat_of(self.match, self.player)

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Every open board asks this all day, so it reads no more than it must.
        seen = parse_int(request.GET.get("seen"))
        if seen is not None and Match.objects.filter(pk=loading.number_of(kwargs["pk"]), revision=seen).exists():
            return HttpResponse(status=204)
        return super().get(request, *args, **kwargs)

    def post(self, request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            if question := self._question():
                return JsonResponse({"question": question})
            said, trouble = self._act(), ""
        except StaleMove:
            said, trouble = [], STALE
        except Refusal as refusal:
            said, trouble = [], str(refusal)
        vars(self).pop("match", None)
        return self.render_to_response(self.get_context_data(said=said, refusal=trouble))

    def _question(self) -> str:
        """What to ask first, if a tapped move can't be taken back."""
        sent = self.request.POST
        if "tapped" in sent and playing.is_irreversible(self.match, self.seat, sent.get("move", "")):
            return "This can’t be taken back: it rolls, draws or reveals something."
        return ""

    def _act(self) -> list[str]:
        """Returns the service's messages."""
        sent, pk, player = self.request.POST, self.kwargs["pk"], self.player
        key = sent.get("key") or None
        match sent.get("action"):
            case "move":
                version = parse_int(sent.get("version"))
                shown = playing.move(
                    pk, player, sent.get("move", ""), expect=-1 if version is None else version, key=key
                )
            case "accept" | "decline" as answer:
                shown = playing.answer_challenge(pk, player, accepts=answer == "accept", key=key)
            case "undo":
                shown = playing.undo(pk, player, key=key)
            case "refuse-undo":
                shown = playing.refuse_undo(pk, player, key=key)
            case "resign":
                shown = playing.resign(pk, player, key=key)
            case "plan":
                shown = playing.plan(pk, player, [", ".join(sent.get("moves", "").splitlines())], key=key)
            case "answer":
                shown = playing.set_answers(pk, player, {sent.get("name", ""): "on" in sent})
            case _:
                raise Refusal("That button is not one of this page’s. Load the page again.")
        return list(shown["messages"])

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        match, seat = self.match, self.seat
        shown = reading.shown(match, seat, tolerant=True, with_tabletop=True)
        entries = loading.entries(match, match.version - VERSIONS_RECALLED)
        moved_at, changed = last_turn.last_moved_at(entries, seat), set[str]()
        if shown["tabletop"] and moved_at not in (None, match.version):
            with suppress(Refusal):
                changed = changed_spaces(last_turn.tabletop_at(match, seat, moved_at or 0), shown["tabletop"])
        events = reading.events_of(entries, match, seat.number)
        new_from = min(match.version, (moved_at or -1) + 1)
        notices = dict.fromkeys([*context.pop("said", ()), *shown["messages"]])
        choices = {"picks": shown["picks"], "notes": shown["notes"]}
        position = position_context(match, shown, events, new_from, changed)
        return super().get_context_data(
            notices=notices, match_state=describe_state(match), choices=choices, **position, **context
        )


class NewMatchView(MemberFormView):
    title = "Play online"
    form_class = NewMatchForm
    submit_label = "Start"

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "player": self.player}

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Without the league's lock, which starting takes only once the game is dealt."""
        form = self.get_form()
        if form.is_valid():
            typed = form.cleaned_data
            wanted = NewMatch(game=typed["game"], seats=form.seats(), season=typed.get("season") or None)
            try:
                return redirect("members:play", starting.new(wanted, self.player, key=typed["nonce"])["match"])
            except Refusal as refusal:
                add_refusal(form, refusal)
        return self.form_invalid(form)
