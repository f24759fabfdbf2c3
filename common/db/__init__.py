"""Database helpers: bulk reads and writes, snapshots and transactions."""
