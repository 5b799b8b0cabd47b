"""Every change to a league. The admin, the API and the commands are thin over these modules."""
