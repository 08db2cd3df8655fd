"""One cluster's plan as a Markdown runbook, for a change board to approve and an administrator to paste from.

runbook    what a runbook is made from
rerun      the ansible-playbook command that checks the approved plan again, and its variables
document   the whole text
checklist  the plan's steps, with the preflights and reminders between them
mirroring  the route of the images across an air gap, with oc-mirror
markdown   text, tables and code blocks
folder     writing the files into ocp_runbook
"""
