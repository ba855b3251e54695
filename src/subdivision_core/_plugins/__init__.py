"""Hook specifications, and the registry that collects what plugins return."""
