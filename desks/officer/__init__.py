"""The officer's desk: the inbox, approving reports, running the lists, and corrections."""
