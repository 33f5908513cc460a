"""The errors that stop a command. A bad source file is a diagnostic instead."""


class PaydownError(Exception):
    """Paydown could not do the job. The message gives the cause and the remedy."""


class GitError(PaydownError):
    """Git is missing, or refused a request."""


class UnreadableFileError(PaydownError):
    """One file's content is not to be had; the analysis goes on without it."""


class NothingToAnalyseError(PaydownError):
    """The folder, or that revision of it, has no source code."""
