"""What every request shares: middleware, error pages and rate limits."""
