"""The pages of the fee ledger."""
