"""The Celery app, and the record of when its periodic tasks ran."""
