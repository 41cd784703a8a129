"""Messages between processes. They only wake: what they tell of is already in the database."""
