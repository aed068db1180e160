"""An adventure as one document, which the GM writes and Scarbook cuts into rooms and tables."""
