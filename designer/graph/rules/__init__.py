"""The rules of validation. Each takes an `Outline` and yields its problems."""
