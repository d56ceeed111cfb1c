"""What the library's log becomes."""


class Error(ValueError):
    """A call that the library refused, and that changed nothing."""

    __module__ = "gnomon"

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code  # As in docs/diagnostics.md, such as "GN_ERROR_NOT_FINITE".


class ShadowWarning(UserWarning):
    """The call worked, but its shadows may not be what was meant."""
