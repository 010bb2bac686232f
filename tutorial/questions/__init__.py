"""What every question shares: its verdict, the loop that takes an answer, the log and the queue."""
