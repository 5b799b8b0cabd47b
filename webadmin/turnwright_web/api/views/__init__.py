"""The routes of the API, each a thin layer over a service."""
