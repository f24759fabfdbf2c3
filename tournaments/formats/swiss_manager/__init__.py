"""The files that the pairing program Swiss-Manager imports."""
