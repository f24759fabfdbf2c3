"""The pages that ask for a correction. Each starts a job, and all end on the job's page."""
