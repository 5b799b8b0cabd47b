"""What a league stores. Read these freely; change them only through `league.services`."""

# ruff: noqa: F401
from .access import Invitation, SignUp, SignUpLink, Token
from .people import Alias, Batch, Merge, PasswordLink, Player
from .records import Game, Rating, RatingDebt
from .results import Dispute, Participant, Result
from .rounds import Bye, Round, Seat, Table
from .seasons import Adjustment, CardSwitch, Enrolment, Group, Playoff, Season, SeasonGame
