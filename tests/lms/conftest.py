from tests.support.classroom import workers  # noqa: F401
