"""The actions that take a report from announcement through draft to submission."""
