---
# Collections begin with 2.9. Before that, name a clone in ansible.cfg.
requires_ansible: ">=2.9.10"
