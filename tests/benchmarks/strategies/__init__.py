"""The simple strategies that a player would try against our bots. Each game's module lists its own as STRATEGIES."""
