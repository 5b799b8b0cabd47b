"""Downloading a season's rules as a file, and replacing them with a file's."""

from typing import Any

from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.utils.text import slugify

from turnwright_web.common import log
from turnwright_web.common.models import Action
from turnwright_web.common.questions import Question, ask
from turnwright_web.common.views import ServiceFormView, download, warn

from .. import rules_file
from ..forms.seasons import ApplyRulesForm
from ..services import effects, playoff_review, season_rules
from .seasons import SeasonMixin


class DownloadView(SeasonMixin):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        name = slugify(f"{self.season} rules", allow_unicode=True)
        return download(rules_file.write(season_rules.of(self.season)), f"{name}.toml", "application/toml")


class ApplyView(SeasonMixin, ServiceFormView):
    template_name = "league/season_rules_apply.html"
    form_class = ApplyRulesForm
    success_url_name = "league_season_table"
    title, submit_label = "Apply a rules file", "Show what changes"
    intro = "It replaces the season's format, points, table and other rules. Its name, dates, players and results stay."

    def form_valid(self, form: ApplyRulesForm) -> HttpResponse:
        rules = rules_file.read(form.cleaned_data["text"].encode(), "The rules file")
        before, last = effects.Snapshot(self.season), Action.objects.aggregate(last=Max("pk"))["last"] or 0
        season_rules.apply(self.season, rules, by=self.user)
        logged = log.read(Action.objects.filter(season=self.season, pk__gt=last).order_by("pk"))
        changes = [
            change if line.action.verb == "change-season" else f"{line.text}. {change}"
            for line in logged
            for change in line.changes
        ]
        if not changes:
            return self.done(f"{self.season} has these rules already.")
        ask(self.request, Question(["The file changes these rules:"], [before.effect()], changes))
        warn(self.request, playoff_review.warnings(self.season))
        return self.done("Applied the rules file.")
