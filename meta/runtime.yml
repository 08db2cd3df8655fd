---
# Collections begin with 2.9. On 2.7 and 2.8, name a clone in ansible.cfg.
requires_ansible: ">=2.9.10"
