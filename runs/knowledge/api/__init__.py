"""The API of knowledge bases. What is deleted can be brought back for an hour."""
