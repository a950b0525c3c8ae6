"""What each command does. Only this package strings the stages together or writes output."""
