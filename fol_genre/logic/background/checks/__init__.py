"""What a user's background file is checked for before any piece is read into it."""
