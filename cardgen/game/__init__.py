"""The schema of a game file, and the immutable Game that is loaded from one."""
