"""A season's Table tab: the columns that rank it, tried out before they are saved."""

from copy import copy
from typing import Any

from django.db import transaction
from django.http import HttpResponse

from turnwright_web.common.views import warn
from turnwright_web.competition import formulas, registry

from ..forms.table import TableForm
from ..services import playoff_review, seasons, standings
from .seasons import ObjectFormView

MOST_PREVIEWED = 100


class TableView(ObjectFormView):
    template_name = "league/season_table.html"
    form_class = TableForm
    success_url_name = "league_season_table"
    title = "{object}"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(tab="table", reference=_reference(), **context)

    def form_valid(self, form: TableForm) -> HttpResponse:
        if "save" not in self.request.POST:
            return self._preview(form)
        form.refuse_if_stale()
        seasons.update(self.season, by=self.user, **form.settings())
        warn(self.request, [*standings.Standings(self.season).warnings, *playoff_review.warnings(self.season)])
        return self.done("Saved the table.")

    def _preview(self, form: TableForm) -> HttpResponse:
        with transaction.atomic():
            changed = seasons.update(copy(self.season), by=self.user, **form.settings())
            seeds = playoff_review.seeds_warning(changed)
            transaction.set_rollback(True)
        table = standings.Standings(changed)
        shown = {"table": table, "rows": table.rows[:MOST_PREVIEWED], "seeds_warning": seeds}
        return self.render_to_response(self.get_context_data(form=form, **shown))


def _reference() -> dict[str, dict[str, str]]:
    """What each name in a formula means, under a heading for where it can stand."""

    def calls(phrases: dict[str, str]) -> dict[str, str]:
        taking = {name: ("n", "x")[-phrase.count("{}") :] for name, phrase in phrases.items()}
        return {f"{name}({', '.join(parts)})": phrases[name].format(*parts) for name, parts in taking.items()}

    tiebreaks = {name: registry.tiebreaks()[own].summary for name, own in formulas.tiebreak_names().items()}
    functions = {f"{name}(…)": f"{one.summary} …" for name, one in registry.formula_functions().items()}
    return {
        "In a column": {**formulas.SEASON_NAMES, **calls(formulas.SEASON_FUNCTIONS), **tiebreaks},
        "In the points formula, and inside sum, mean and best": {
            **formulas.RESULT_NAMES,
            **calls(formulas.RESULT_FUNCTIONS),
        },
        "Anywhere": {
            "+ - * / **": "arithmetic. Dividing by zero gives 0",
            "== != < <= > >=": "1 if it is so, and 0 if not",
            "and, or, not": "conditions joined",
            "a if c else b": "a if the condition c holds, and otherwise b",
            **functions,
        },
    }
