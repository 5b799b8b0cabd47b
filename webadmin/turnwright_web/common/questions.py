"""Asking before a change is kept. The change is made, looked at, and taken back unless it has been agreed to."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.http import HttpRequest

_NOT_TYPED = ("csrfmiddlewaretoken", "agreed", "answer")


@dataclass
class Question(Exception):
    """Raised through the change's transaction, and shown by `common/question.html`."""

    warnings: Sequence[str] = ()
    effects: Sequence[Any] = ()
    """What would change. Each is shown by the template that its `template_name` names."""
    items: Sequence[str] = ()
    answers: Mapping[str, str] = field(default_factory=dict)
    """What can be chosen besides agreeing, by value. The first is the usual one."""
    typed: str = ""

    @property
    def digest(self) -> str:
        """Agreement is to exactly this, so the question is asked again if the form or the league has changed."""
        return hashlib.sha256(repr(self).encode()).hexdigest()


def ask(request: HttpRequest, question: Question) -> str:
    """Raises the question unless this request agrees to it. Returns the answer, if it offers any."""
    answer = request.POST.get("answer", "")
    if request.POST.get("agreed") != question.digest or (question.answers and answer not in question.answers):
        raise question
    return answer


def typed_fields(request: HttpRequest) -> list[tuple[str, str]]:
    return [(name, value) for name, values in request.POST.lists() if name not in _NOT_TYPED for value in values]


def typed_digest(request: HttpRequest) -> str:
    """Changes whenever anything typed does."""
    return hashlib.sha256(repr(sorted(typed_fields(request))).encode()).hexdigest()
