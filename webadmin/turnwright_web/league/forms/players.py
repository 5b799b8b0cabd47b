"""The forms that add, edit and merge players, and that go through the places where a departing one may be named."""

from typing import Any

from django import forms
from django.utils.text import capfirst

from turnwright.host import listing, plural
from turnwright_web.common.forms import VersionedForm

from ..models import Player
from ..services import players, removals, traces
from .fields import NAME_INPUT, NamesField, as_field_error

MOST_NOTES = 1000


class NewPlayersForm(forms.Form):
    names = NamesField(help_text="One name on each line. You can paste a column from a spreadsheet.")


class PlayerForm(VersionedForm, forms.ModelForm[Player]):
    aliases = NamesField(required=False, help_text="Other names that mean this player, one on each line.")

    class Meta:
        model = Player
        fields = Player.PERSONAL_FIELDS
        help_texts = {"name": "If you change it, the old name becomes an alias."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["aliases"] = [alias.name for alias in self.instance.aliases.all()]


class MergeForm(forms.Form):
    keeper = forms.CharField(
        label="Is the same person as", widget=NAME_INPUT, help_text="This name is the one that stays."
    )

    def clean_keeper(self) -> Player:
        with as_field_error():
            return players.get(self.cleaned_data["keeper"])


def shortened(places: list[str], most: int) -> str:
    return listing([*places[:most], plural(len(places) - most, "other place")] if len(places) > most else places)


class TracesForm(forms.Form):
    """A tick box for each guest and login that may be the player, and a text box for each note."""

    def __init__(self, player: Player, tick_namesakes: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        found = traces.Traces(player)
        self._guests = {f"{guest.result} {guest.name}": guest for guest in found.guests()}
        self._logins = {str(user.pk): user for user in found.logins()}
        self._offer(
            "guests",
            "Guests who may be them",
            {key: f"{guest.name}, in {guest.place}" for key, guest in self._guests.items()},
            [key for key, guest in self._guests.items() if tick_namesakes and found.is_name(guest.name)],
            "A ticked guest keeps their place, without a name.",
        )
        self._offer(
            "logins",
            "Logins that may be theirs",
            {key: user.username for key, user in self._logins.items()},
            [key for key, user in self._logins.items() if tick_namesakes and found.is_name(user.username)],
            "A ticked login is removed, and its name goes from the log.",
        )
        notes = found.notes()
        self._notes = {f"note-{note.key}": note for note in notes[:MOST_NOTES]}
        for name, note in self._notes.items():
            self.fields[name] = forms.CharField(
                label=capfirst(shortened(note.places, 3)),
                initial=note.text,
                required=False,
                strip=False,
                widget=forms.Textarea({"rows": 2}),
            )
        self.unlisted = found.titles()
        if len(notes) > MOST_NOTES:
            self.unlisted.append(f"{len(notes) - MOST_NOTES:,} more notes: this page lists {MOST_NOTES:,} at most")

    def _offer(self, name: str, label: str, choices: dict[str, str], ticked: list[str], hint: str) -> None:
        if choices:
            boxes = forms.CheckboxSelectMultiple
            self.fields[name] = forms.MultipleChoiceField(
                label=label, choices=choices, initial=ticked, required=False, widget=boxes, help_text=hint
            )

    def edits(self) -> removals.Edits:
        """A note that has been written since the page was opened isn't among the data, and stays as it is."""
        typed = self.cleaned_data
        sent = {note.text: typed[name] for name, note in self._notes.items() if name in self.data}
        return removals.Edits(
            # Browsers send every line break as CR LF.
            {old: new.replace("\r\n", "\n") for old, new in sent.items() if new.splitlines() != old.splitlines()},
            [self._guests[key] for key in typed.get("guests", ())],
            [self._logins[key] for key in typed.get("logins", ())],
        )
