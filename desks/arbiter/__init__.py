"""The arbiter's desk: announcing an event, and uploading, editing and submitting its report."""
