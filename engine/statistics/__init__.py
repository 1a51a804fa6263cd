"""What the scores are worth whatever the costs: ranking, calibration, intervals and tests."""
