"""Issuing lists, signing them off, correcting them and verifying them."""
