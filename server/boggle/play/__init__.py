"""What happens during a round and at its end: verdicts, scores, hints, bots and results."""
