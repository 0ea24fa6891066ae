"""What the figures, the tables and the HTML report of every study share."""
