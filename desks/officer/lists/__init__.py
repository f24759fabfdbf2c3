"""Running each system's lists: going live, the next list, holding and signing off."""
