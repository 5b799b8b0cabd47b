"""The steps of a round: Move, Harvest, Deploy and Spend, and the cards that interrupt them."""
