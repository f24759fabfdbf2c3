"""Measures the office beside stock Django and other libraries. See docs/performance.md."""
