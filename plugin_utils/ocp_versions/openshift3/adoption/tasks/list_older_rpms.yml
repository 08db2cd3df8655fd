- <list the rpms>
  register: l_ocp_rpms  # The query above finds only the newest RPM.
  ignore_errors: true
