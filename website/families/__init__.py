"""The pages behind a family's link, and the forms of a visitor who has none."""
