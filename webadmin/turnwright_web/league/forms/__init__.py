"""The admin's forms. They read what was typed; the services decide whether it can be done."""
