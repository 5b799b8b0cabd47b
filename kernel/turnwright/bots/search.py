"""Monte Carlo tree search over redealt matches."""

LAB_ITERATIONS = 100


def with_fixed_budget(bot: str) -> str:
    """Without a setting the search watches the clock, so the same seed would not give the same match."""
    return f"bot:search:{LAB_ITERATIONS}" if bot.rstrip(":") == "bot:search" else bot
