"""The public half of the API, and the page that describes all of it."""
