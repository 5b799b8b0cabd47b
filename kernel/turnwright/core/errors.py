"""The errors that are meant for people to read."""


class Refusal(Exception):
    """A request that can't be met. The message names the cause and the way out, and nothing has changed."""

    code = "refused"
    remedy = ""
    """A way out that depends on the client, as a name and perhaps a subject: "look-again 7". Each client words it."""

    def __init__(self, *args: object, remedy: str = "") -> None:
        super().__init__(*args)
        self.remedy = remedy


class NotFound(Refusal):
    code = "not-found"


class Forbidden(Refusal):
    code = "forbidden"


class SignedOut(Refusal):
    code = "signed-out"


class IllegalMove(Refusal):
    code = "illegal-move"


class OutOfTurn(Refusal):
    code = "out-of-turn"


class StaleMove(Refusal):
    code = "stale"


class Unreachable(Refusal):
    """The server didn't answer, so trying again later may work."""

    code = "unreachable"


class Unplayable(Refusal):
    """A stored match that the installed plugins can't continue."""

    code = "unplayable"

    def __init__(self, message: str, last_good_version: int | None = None) -> None:
        super().__init__(message)
        self.last_good_version = last_good_version


class GameFault(Refusal):
    """A plugin broke the kernel's contract or raised."""

    code = "game-fault"
