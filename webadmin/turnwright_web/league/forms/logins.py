"""The forms for the league's settings, its logins and signing in."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password

from turnwright_web.common import names
from turnwright_web.common.forms import VersionedForm
from turnwright_web.common.models import Site
from turnwright_web.common.permissions import Role

from ..services import accounts
from .fields import zone_choices


class SiteForm(VersionedForm, forms.ModelForm[Site]):
    class Meta:
        model = Site
        fields = ["name", "timezone", "public_pages"]
        widgets = {"timezone": forms.Select(choices=zone_choices())}


class RolesForm(forms.Form):
    roles = forms.MultipleChoiceField(
        choices=Role.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Every login can see the league, and report and confirm its own player's results.",
    )


class LoginForm(RolesForm, VersionedForm, forms.ModelForm[User]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["roles"] = accounts.roles_of(self.instance)


class InviteForm(RolesForm):
    name = forms.CharField(max_length=names.LONGEST_NAME, help_text="A player's name ties the login to that player.")
    field_order = ["name"]


class WelcomeForm(forms.Form):
    name = forms.CharField(
        label="Your name", max_length=names.LONGEST_NAME, widget=forms.TextInput({"autocomplete": "username"})
    )
    password = forms.CharField(
        strip=False,
        max_length=1000,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="At least 8 characters, and not a common one.",
    )
    again = forms.CharField(
        label="Password again", strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, User(username=self.cleaned_data.get("name", "")))
        return password

    def clean_again(self) -> None:
        if self.cleaned_data["again"] != self.data.get("password"):
            raise forms.ValidationError("The two passwords differ.")


class SignInForm(AuthenticationForm):
    """Players sign in too, and a name matches in any case."""

    error_messages = {**AuthenticationForm.error_messages, "invalid_login": "That name and password don't match."}

    username = UsernameField(label="Name", widget=forms.TextInput({"autofocus": True}))

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        return user.username if (user := accounts.find_login(name)) else name
