"""The commands that issue, correct and verify lists."""
