"""What oddice 0.1.0 and 0.2.0 stored of a student's work, as records. No other code knows it."""
