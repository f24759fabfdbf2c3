"""The inbox, and the small jobs that are done straight from it."""
