"""The desk of a coach, who sees one roster and nothing else, and the pages that fill it."""
