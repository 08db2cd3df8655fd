"""What both preflights need to show a plan. Nothing here knows what a plan says.

layout  columns, wrapped paragraphs and lists of names
files   writing a report whole or not at all
"""
