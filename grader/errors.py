class GraderError(Exception):
    """Bad input or set-up. The message names the cause and the fix; no traceback is shown."""
