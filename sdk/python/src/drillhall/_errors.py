"""What can go wrong, apart from bad arguments, which raise ValueError."""


class Error(Exception):
    """The base of this package's errors."""


class BinaryError(Error):
    """The drillhall program is missing, is too old, or has stopped."""


class RecordingError(Error):
    """A file is not a recording, is damaged, or has a later format."""


class TruncatedWarning(UserWarning):
    """A recording was cut short, and has been read as far as it goes."""
