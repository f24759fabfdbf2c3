"""The pages on which an officer loads an archive of result files."""
