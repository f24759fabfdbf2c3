"""An archive on the officer's desk, kept between its upload, its questions and its loading."""
