"""The playtest lab: many bot matches, their statistics, and the comparison of two card sets."""

from turnwright.lab.plan import Plan, make_plan, smallest_table
from turnwright.lab.report import report_fragment, report_page
from turnwright.lab.running import simulate

__all__ = ["Plan", "make_plan", "report_fragment", "report_page", "simulate", "smallest_table"]
