"""The two teams."""

TEAMS = EVIL, GOOD = 0, 1
NOBODY = 2  # The holder of a space that neither team holds.
TEAM_NAMES = ("Evil", "Good", "Nobody")
OPPONENT = (GOOD, EVIL)  # By team.
OWLS_A_TEAM = 15

SPY, NET = "spy", "net"
TACTIC_NAMES = (SPY, NET)  # By team.


def members(teams: tuple[int, ...], team: int) -> list[int]:
    """The team's seats, in seating order, given each seat's team."""
    return [seat for seat, its_team in enumerate(teams) if its_team == team]
