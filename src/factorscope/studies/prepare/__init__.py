"""The steps from raw files to the tables that every study reads."""
