"""The one error that users see."""


class RehintError(Exception):
    """A job could not be done. The message names the cause and the remedy."""
