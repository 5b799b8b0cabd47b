"""What several games need: boards, grids and words."""
