"""The REST API, and the tokens and invitations that let players use it."""
