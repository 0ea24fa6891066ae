"""The error that a user can mend."""


class InputError(ValueError):
    """Bad input. The message names the cause, and is all that the command prints."""
