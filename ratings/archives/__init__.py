"""Loading an archive of result files: read it, plan who everyone is, and apply the plan."""
