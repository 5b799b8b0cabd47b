"""The forms that add, edit and merge players."""

from typing import Any

from django import forms

from turnwright_web.common.forms import VersionedForm

from ..models import Player
from .fields import NamesField, PlayerField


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
    keeper = PlayerField(label="Is the same person as", help_text="This name is the one that stays.")
