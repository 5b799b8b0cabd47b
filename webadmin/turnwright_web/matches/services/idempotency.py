"""Idempotency keys: a request whose reply was lost can be sent again without being carried out twice."""

from dataclasses import dataclass
from typing import Self

from django.db import IntegrityError

from turnwright.host import Refusal, digest
from turnwright_web.league.models import Player

from ..models import Match, Receipt
from .saving import Overtaken


@dataclass(frozen=True)
class RetryKey:
    """A player's key with the request that it stands for. Without a key, it remembers nothing."""

    player: Player | None
    key: str
    request: str

    @classmethod
    def of(cls, player: Player | None, key: str | None, *request: object) -> Self:
        return cls(player, digest(key), digest(request)) if key and player else cls(None, "", "")

    def find_receipt(self) -> Receipt | None:
        if not self.player:
            return None
        try:
            receipt = Receipt.objects.get(player=self.player, key=self.key)
        except Receipt.DoesNotExist:
            return None
        if receipt.request != self.request:
            raise Refusal("That retry key was used for another request. Give each request a key of its own.")
        return receipt

    def save_receipt(self, match: Match, note: str = "") -> None:
        """Call inside the change's transaction."""
        if self.player:
            try:
                Receipt.objects.create(player=self.player, key=self.key, request=self.request, match=match, note=note)
            except IntegrityError:
                raise Overtaken("The same request arrived twice at once. Look at the match again.") from None
