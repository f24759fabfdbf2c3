"""Long work that leaves the request. A job has an owner, progress, and a result or a refusal."""
