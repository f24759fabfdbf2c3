"""What other values of a system's parameters would do, before anyone decides on them."""
