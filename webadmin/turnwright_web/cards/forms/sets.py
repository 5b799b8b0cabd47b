"""The forms that add, rename and playtest a card set."""

from pathlib import PurePath
from typing import Any

from django import forms

from turnwright.host import Refusal, all_options, cardfiles, decode, plugins
from turnwright_web.common.forms import VersionedForm
from turnwright_web.common.permissions import Actor

from ..models import CardSet, Playtest
from ..services import playtests, sets
from .options import option_fields

BOTS = [
    ("bot:greedy", "Greedy: quick"),
    ("bot:search:50", "Search: stronger, and much slower"),
    ("bot:random", "Random"),
]


class NameForm(VersionedForm, forms.ModelForm[CardSet]):
    class Meta:
        model = CardSet
        fields = ["name"]
        help_texts = {"name": "Seasons and players choose the set by this name."}

    def validate_unique(self) -> None:
        """The service does, whatever the name's case."""


class AddForm(NameForm):
    start = forms.ChoiceField(label="Start from")
    file = forms.FileField(
        label="Card file",
        required=False,
        allow_empty_file=True,
        help_text="To import one, choose its game's stock cards above, and the file here.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        stored, groups = list(CardSet.objects.defer("content")), []
        for game, _ in plugins.games():
            if game.content:
                own = [(f"{game.id} {card_set.pk}", card_set.name) for card_set in stored if card_set.game == game.id]
                groups.append((game.title, [(game.id, f"{game.title}: stock cards"), *own]))
        self.fields["start"].choices = groups  # type: ignore[attr-defined]

    def create_draft(self, by: Actor) -> CardSet:
        name, upload = self.cleaned_data["name"], self.cleaned_data["file"]
        game, _, pk = self.cleaned_data["start"].partition(" ")
        if upload is None:
            return sets.draft(game, name, by=by, copy_of=CardSet.objects.get(pk=pk) if pk else None)
        if pk:
            raise Refusal("A card file lists changes to the stock cards. Start from those, or leave the file out.")
        if (upload.size or 0) > cardfiles.MAX_CARD_FILE_BYTES:
            raise Refusal(f"{upload.name} is larger than the limit of 1 MB. Check that it is the right file.")
        return sets.import_file(game, name, decode(upload.read()).text, PurePath(upload.name).name, by=by)


class PlaytestForm(forms.Form):
    against = forms.ModelChoiceField(
        CardSet.objects.none(), label="Compare with", required=False, empty_label="The stock cards"
    )
    # A field called "matches" would hide the method of that name on the form in the browser.
    count = forms.IntegerField(
        label="Matches for each set",
        initial=400,
        min_value=1,
        max_value=playtests.MOST_MATCHES,
        help_text="A smaller change needs more matches to show.",
    )
    bot = forms.ChoiceField(label="Bots", choices=BOTS)

    def __init__(self, card_set: CardSet, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.card_set, game = card_set, plugins.find_game(card_set.game)
        published = CardSet.objects.filter(game=game.id).exclude(published_at=None).exclude(pk=card_set.pk)
        self.fields["against"].queryset = published  # type: ignore[attr-defined]
        self.fields["against"].initial = card_set.based_on
        if game.min_players < game.max_players:
            self.fields["seats"] = forms.IntegerField(
                label="Players",
                required=False,
                min_value=game.min_players,
                max_value=game.max_players,
                help_text="Left empty, the smallest table.",
            )
        self.options = all_options(game)
        self.fields.update({f"option-{name}": field for name, field in option_fields(game, [card_set]).items()})

    def start(self, by: Actor) -> Playtest:
        given = self.cleaned_data
        typed = [(option, given[f"option-{option.name}"]) for option in self.options]
        options = {option.name: value for option, value in typed if value != option.default}
        return playtests.start(
            self.card_set,
            given["against"],
            by=by,
            matches=given["count"],
            bot=given["bot"],
            seats=given.get("seats"),
            options=options,
        )
