"""The register of players: their records, privacy, search, matching and import."""
