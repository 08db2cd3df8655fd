"""What both preflights need to show a plan and to write it. Nothing here knows what a plan says."""
