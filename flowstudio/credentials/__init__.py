"""What a workspace keeps for its flows: credentials, which are secret, and `env` values, which are not."""
