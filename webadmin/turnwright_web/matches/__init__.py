"""Matches that are played online: the service over the kernel's referee, and the local store."""
