"""Reading an adventure from its file, by rules alone. No models and no database."""
