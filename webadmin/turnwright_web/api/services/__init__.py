"""Every change to tokens and invitations."""
