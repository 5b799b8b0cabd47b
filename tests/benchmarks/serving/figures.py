"""What a scenario reports."""

from typing import NamedTuple


class Figure(NamedTuple):
    label: str
    value: float
    most: float | None = None
    least: float | None = None

    @property
    def is_missed(self):
        return bool((self.most and self.value > self.most) or (self.least and self.value < self.least))

    def __str__(self):
        value = f"{self.value:.2f}" if isinstance(self.value, float) else str(self.value)
        target = f"at most {self.most:g}" if self.most else f"at least {self.least:g}" if self.least else ""
        return f"  {self.label:<70}{value:>9}  {target}{'  MISSED' * self.is_missed}".rstrip()
