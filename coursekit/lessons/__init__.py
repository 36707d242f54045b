"""What the lessons draw on: their data, diagrams and controls."""
