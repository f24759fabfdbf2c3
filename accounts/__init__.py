"""Users, authorities, permissions, notices and the audit log."""
