"""What a flow does."""
