"""The schema of a game file, as pydantic models, and the check of a file against it."""
