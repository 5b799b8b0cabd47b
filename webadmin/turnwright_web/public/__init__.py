"""The pages that anyone may read, unless the organiser switches them off."""
