"""Private: from the recognisers' results to transcripts with probabilities."""
