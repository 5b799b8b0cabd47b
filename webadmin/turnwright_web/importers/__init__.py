"""Importing results and rosters from files, and exporting them."""
