"""Who may see what of a player: the public, a logged-in user, and the consent behind both."""
