"""An invented federation, for the demo. Every name and result is made up."""
