"""The past record: lists and events from before the opening list, shown but never rated."""
