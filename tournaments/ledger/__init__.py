"""The fee ledger: what each tournament owes, and the entries that settle it."""
