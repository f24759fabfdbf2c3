"""Pages about accounts, authorities and the audit log."""
