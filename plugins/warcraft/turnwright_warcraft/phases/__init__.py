"""The steps of a round: Move, Harvest, Deploy and Spend, and the battles and cards that interrupt them."""
