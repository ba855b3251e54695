"""The registry, which collects what plugins return."""
