# The science. config/README.md describes each key; the schema refuses any other.
store: partiforce-store

openfoam: # and rheoTool
  tolerance: 0.02
  fineness: 1
  estimate: true
  transient: false
  templates: openfoam_cases
  ranks: 1
  keep: false

spheroid:
  domain: large
  tolerance: 0.005
  datasets:
    spheroid:
      - re_s: [1, 5, 10, 20, 30, 50]
        gap: [0.1, 0.2, 0.5, 0.8, 1, 1.5]
        alpha_h: [0, 45, 60, 90]
        alpha_v: [0, 45, 60, 90, 135]
    spheroid_gaps: # the paper's Appendix C, case set 1
      - re_s: [1]
        gap: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.7]
        alpha_h: [0]
        alpha_v: [0]
    spheroid_tilts: # case set 2
      - re_s: [1]
        gap: [0.5]
        alpha_h: [30]
        alpha_v: [0, 15, 30, 45, 60, 75, 90]
  crosscheck:
    - {re_s: [1, 10], gap: [0.5], alpha_h: [0], alpha_v: [0]}
    - {re_s: [50], gap: [1.5], alpha_h: [0], alpha_v: [135]}
    - {re_s: [10], gap: [0.2], alpha_h: [30], alpha_v: [45]}
  crosscheck_limits:
    cd: {relative: 0.015}
    cl: &lift_and_torque {relative: 0.03, absolute: 0.02}
    cs: *lift_and_torque
    cm: *lift_and_torque
    cm_roll: *lift_and_torque
    cm_yaw: *lift_and_torque
  split:
    by: geometry
    test_share: 0.2
    seed: 0
  model:
    seed: 0
    physics_weight: 0.1
    cd: {width: 128, depth: 3, dropout: 0.2, steps: 1500, learning_rate: 0.003}
    cl: {width: 256, depth: 4, dropout: 0.2, steps: 1500, learning_rate: 0.003}
    cm: {width: 512, depth: 3, dropout: 0.2, steps: 1000, learning_rate: 0.002}
