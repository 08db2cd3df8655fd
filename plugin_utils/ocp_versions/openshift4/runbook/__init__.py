"""What ocp_runbook writes: each plan as a Markdown runbook, and the mirror registries' ImageSetConfigurations."""
