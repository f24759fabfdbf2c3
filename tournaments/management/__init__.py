"""The commands of the tournaments package."""
