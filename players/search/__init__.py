"""Searching the register by name, pinyin or number."""
