"""The page on which the national office adjusts ratings (rules V5)."""
