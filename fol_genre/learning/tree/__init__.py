"""First-order decision trees, as TILDE grows them."""
