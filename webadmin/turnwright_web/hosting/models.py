"""Attempts to sign in. They are in the database so that every web process counts the same ones."""

from django.db import models
from django.utils import timezone


class SignInAttempt(models.Model):
    visitor = models.CharField(max_length=64, db_index=True)
    account = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Attempt to sign in at {self.at}"
