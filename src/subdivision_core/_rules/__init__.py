"""What a variant is made of."""
