"""How the admin's forms show a refusal, and how they keep a stale form from undoing someone else's change."""

import json
from contextlib import suppress
from typing import Any

from django import forms
from django.core.signing import BadSignature, Signer

from turnwright.host import Refusal

DATE_INPUT = forms.DateInput({"type": "date"}, format="%Y-%m-%d")


class EditConflict(Refusal):
    """Something that is saved whole, such as a result, has changed since the `version` that its form carries."""

    code = "stale"

    def __init__(self, message: str, version: object) -> None:
        super().__init__(message)
        self.version = version


def add_refusal(form: forms.BaseForm, refusal: Refusal) -> None:
    """Shows it above the form. After a conflict the form takes the new version, so that it can be sent again."""
    lines = str(refusal).splitlines()
    if isinstance(refusal, EditConflict):
        lines[-1] += " Save again to go ahead anyway."
        _set_version(form, refusal.version)
    form.add_error(None, forms.ValidationError(lines))


class VersionedForm(forms.Form):
    """A base for forms that edit something. Its hidden `version` holds the values that the form was opened with.

    If someone else has changed a field since, their value stays. If both changed it, the form says so.
    """

    version = forms.CharField(widget=forms.HiddenInput, required=False, label="")

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "version":
            return Signer().sign_object(self._current_values())
        return super().get_initial_for_field(field, field_name)

    def full_clean(self) -> None:
        opened_with, current = self._opened_with(), self._current_values()
        theirs = [name for name in current if opened_with.get(name, current[name]) != current[name]]
        untouched = [name for name in theirs if not self._differs(name, opened_with[name])]
        for name in untouched:
            self.fields[name].disabled = True  # Django then cleans the stored value, and not the one that was sent.
        super().full_clean()
        for name in untouched:
            self.fields[name].disabled = False
        for name in theirs:
            if name not in untouched and self._differs(name, current[name]):
                self.add_error(name, self._conflict(name, current[name]))
                opened_with[name] = current[name]
                _set_version(self, Signer().sign_object(opened_with))

    def _current_values(self) -> dict[str, Any]:
        if isinstance(self, forms.ModelForm) and self.instance.pk is None:
            return {}  # Nobody else can have changed what doesn't exist yet.
        editable = (field for field in self if not field.is_hidden and not field.field.disabled)
        values = {field.name: field.field.prepare_value(field.initial) for field in editable}
        return dict(json.loads(json.dumps(values, default=str)))

    def _opened_with(self) -> dict[str, Any]:
        with suppress(BadSignature):
            return dict(Signer().unsign_object(self["version"].data or ""))
        return {}

    def _differs(self, name: str, value: Any) -> bool:
        """Whether what was sent for this field is other than that value."""
        field = self.fields[name]
        with suppress(forms.ValidationError):
            return field.has_changed(field.to_python(value), self[name].data)
        return True

    def _conflict(self, name: str, value: Any) -> str:
        labels = {"True": "yes", "False": "no"}
        labels |= {str(choice): str(label) for choice, label in getattr(self.fields[name], "choices", ())}
        parts = [part for part in (value if isinstance(value, list) else [value]) if part not in (None, "")]
        shown = ", ".join(labels.get(str(part), str(part)) for part in parts) or "nothing"
        return f"Someone else changed this to “{shown}” while you had it open. Save again to replace that with yours."


def _set_version(form: forms.BaseForm, version: object) -> None:
    data: Any = form.data.copy()  # type: ignore[attr-defined]
    data[form.add_prefix("version")] = version
    form.data = data
