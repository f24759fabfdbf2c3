"""The part of an upgrade that needs today's code, which a migration may not import."""
