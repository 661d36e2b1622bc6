"""What contrib/fuzz is made of."""
